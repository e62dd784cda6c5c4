// A user's file as text, and errors that point into it.
/** @import { TextFile } from "../types.js" */

const EXCERPT_REACH = 22; // characters each side of a fault, so that they fit the panel

/** What is wrong with a file, in words for its owner. */
export class FileError extends Error {
  /** The offending line, over a caret. */
  excerpt = "";
  /** Of the fault in the file's text. */
  offset = 0;
}

/** @param {TextFile} file @param {number} offset @param {string} problem */
export function errorAt({ name, text }, offset, problem) {
  const lines = text.slice(0, offset).split("\n");
  const before = [...lines[lines.length - 1]];
  const [after] = text.slice(offset, offset + EXCERPT_REACH).split(/[\r\n]/);
  const lead = before.slice(-EXCERPT_REACH);
  const line = (lead.join("") + after).replace(/\p{Cc}/gu, " ");
  const place = `${name}:${lines.length}:${before.length + 1}`;
  const excerpt = `${line}\n${" ".repeat(lead.length)}^`;
  return Object.assign(new FileError(`${place}: ${problem}`), { excerpt, offset });
}

/**
 * Drops a byte-order mark, and a last character that is cut short.
 * @param {File} file
 * @param {number} maxMegabytes
 * @returns {Promise<TextFile>}
 */
export async function readTextFile(file, maxMegabytes) {
  const { name, size } = file;
  if (size > maxMegabytes * 1e6) {
    throw new FileError(`${name} is ${Math.ceil(size / 1e6)} MB; the limit is ${maxMegabytes} MB`);
  }
  const bytes = await file.arrayBuffer();
  try {
    return {
      name,
      text: new TextDecoder("utf-8", { fatal: true }).decode(bytes, { stream: true }),
    };
  } catch {
    const text = new TextDecoder().decode(bytes);
    throw errorAt({ name, text }, text.indexOf("\ufffd"), "not UTF-8 text; save it as UTF-8");
  }
}

/** @param {string} name @param {BlobPart[]} parts */
export function saveFile(name, parts) {
  const href = URL.createObjectURL(new Blob(parts, { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 10_000); // the download has begun by then
}
