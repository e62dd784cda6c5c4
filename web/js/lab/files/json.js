// Finds where a text stops being JSON. JSON.parse cannot be asked: its messages differ between
// browsers, some give no place, and it lets a repeated key through.
/** @import { TextFile } from "../types.js" */
import { errorAt } from "./text-file.js";

const MAX_DEPTH = 16;

const NUMBER = String.raw`-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][+-]?\d+)?`;
const SCALAR = new RegExp(`${NUMBER}|true|false|null`, "y");
// Nearly all of a recording is rows of six numbers, so a run of them is passed in one step.
const ROW = String.raw`\[${NUMBER}(?:,${NUMBER}){5}\]`;
const ROWS = new RegExp(`${ROW}(?:,${ROW}){0,99}`, "y");
// eslint-disable-next-line no-control-regex -- JSON forbids them in a string
const STRING_PART = /[^"\\\0-\x1f]+|\\["\\/bfnrt]|\\u[\da-fA-F]{4}/y;
const SPACE = /[ \t\r\n]*/y;

class Scanner {
  at = 0;

  /** @param {string} text @param {(offset: number, problem: string) => Error} blame */
  constructor(text, blame) {
    this.text = text;
    this.blame = blame;
  }

  /** @param {RegExp} pattern */
  skip(pattern) {
    pattern.lastIndex = this.at;
    if (!pattern.test(this.text)) return false;
    this.at = pattern.lastIndex;
    return true;
  }

  peek() {
    this.skip(SPACE);
    return this.text[this.at];
  }

  /** @param {string} mark */
  take(mark) {
    if (this.peek() !== mark) return false;
    this.at++;
    return true;
  }

  /** @param {string} wanted @returns {never} */
  fail(wanted) {
    const { text, at } = this;
    const code = text.codePointAt(at);
    const found = code === undefined ? "the end" : JSON.stringify(String.fromCodePoint(code));
    const near = text.slice(0, at).trimEnd().slice(-2) + text.slice(at, at + 1);
    let hint = "";
    if (found === '"/"') hint = "; JSON has no comments";
    else if (code === 0) hint = "; the file must be UTF-8, not UTF-16";
    else if (/,[\]}]$/.test(near)) hint = "; JSON has no trailing commas";
    else if (/\d,\d$/.test(near)) hint = "; JSON has decimal points, not commas";
    throw this.blame(at, `not JSON: expected ${wanted}, found ${found}${hint}`);
  }

  string() {
    const start = this.at++;
    while (this.skip(STRING_PART));
    if (this.text[this.at] !== '"') this.fail("a closing quote");
    return this.text.slice(start, ++this.at);
  }

  /** @param {number} depth */
  value(depth) {
    const first = this.peek();
    if (depth > MAX_DEPTH) throw this.blame(this.at, `nested over ${MAX_DEPTH} deep`);
    if (first === '"') this.string();
    else if (this.take("{")) this.members(depth + 1);
    else if (this.take("[")) this.items(depth + 1);
    else if (!this.skip(SCALAR)) this.fail("a value");
  }

  /** @param {number} depth */
  members(depth) {
    if (this.take("}")) return;
    const keys = new Set();
    do {
      if (this.peek() !== '"') this.fail("a key in double quotes");
      const start = this.at;
      const written = this.string();
      const key = JSON.parse(written);
      if (keys.has(key)) throw this.blame(start, `the key ${written} is repeated`);
      keys.add(key);
      if (!this.take(":")) this.fail('":"');
      this.value(depth);
    } while (this.take(","));
    if (!this.take("}")) this.fail('"," or "}"');
  }

  /** @param {number} depth */
  items(depth) {
    if (this.take("]")) return;
    do {
      if (!this.skip(ROWS)) this.value(depth);
    } while (this.take(","));
    if (!this.take("]")) this.fail('"," or "]"');
  }
}

/**
 * Throws a FileError unless that part of the file is one JSON object with no key repeated.
 * @param {TextFile} file
 */
export function checkJsonObject(file, start = 0, end = file.text.length) {
  const scanner = new Scanner(file.text.slice(start, end), (offset, problem) =>
    errorAt(file, start + offset, problem),
  );
  if (scanner.peek() !== "{") scanner.fail('"{"');
  scanner.value(0);
  if (scanner.peek() !== undefined) scanner.fail("nothing more");
}
