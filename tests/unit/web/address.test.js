import assert from "node:assert/strict";
import { test } from "node:test";
import { Address } from "../../../web/js/net/address.js";

test("under a proxy's sub-path, every link stays under it and none holds the key", () => {
  const address = new Address("https://school.example/lab/index.html?room=7b&view=stage#key=a%2Bb");
  assert.equal(address.key, "a+b");
  assert.equal(address.socket({ rate: "0" }), "wss://school.example/lab/ws?room=7b&rate=0");
  assert.equal(address.qrCode(), "https://school.example/lab/qr.svg?room=7b");
  assert.equal(address.link(), "https://school.example/lab/index.html?room=7b");
  assert.equal(address.link({ room: "main" }), "https://school.example/lab/index.html");
});

test("every way of writing one server is the same server, so its key is found", () => {
  for (const server of [
    "https://h.example/lab",
    "wss://H.example:443/lab/",
    "https://h.example/lab/?room=x",
  ]) {
    const address = new Address(`https://pages.example/?${new URLSearchParams({ server })}`);
    assert.deepEqual([address.server, address.problem], ["https://h.example/lab/", ""]);
  }
});

test("a server that cannot be reached from this page is named as the problem", () => {
  const problem = (server) => new Address(`https://pages.example/?server=${server}`).problem;
  for (const server of ["h.example", "h.example:8080", "ftp://h.example/", "http://"]) {
    assert.match(problem(server), /must be a link/);
  }
  assert.match(problem("http://h.example/"), /https/);
  assert.equal(problem("http://localhost:8080/"), "");
});
