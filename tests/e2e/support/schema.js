// Checks values against docs/schema.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import Ajv from "ajv";
import { ROOT } from "./programs.js";

const read = (name) => JSON.parse(readFileSync(`${ROOT}docs/schema/${name}.schema.json`, "utf8"));

// The published schema lets later releases add members; today's server may send none that it omits.
function close(schema) {
  if (schema?.type === "object" && schema.properties) schema.additionalProperties = false;
  if (schema && typeof schema === "object") Object.values(schema).forEach(close);
  return schema;
}

const ajv = new Ajv({ schemas: [read("scene"), read("command"), close(read("server"))] });

function check(id, value) {
  const validate = ajv.getSchema(id);
  assert.ok(validate, `there is no schema ${id}`);
  if (!validate(value)) {
    assert.fail(`${ajv.errorsText(validate.errors)} in ${JSON.stringify(value).slice(0, 300)}`);
  }
}

export const checkScene = (scene) => check("scene.schema.json", scene);
export const checkCommand = (command) => check("command.schema.json", command);
export const checkMessage = (message) =>
  check(`server.schema.json#/definitions/${message.type}`, message);
