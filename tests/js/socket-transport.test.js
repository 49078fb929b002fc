import assert from "node:assert/strict";
import { test } from "node:test";

let socket;

class FakeSocket {
  static OPEN = 1;
  readyState = FakeSocket.OPEN;

  constructor() {
    socket = this;
  }

  send() {}
  close() {}
}

Object.assign(globalThis, {
  WebSocket: FakeSocket,
  location: { href: "http://localhost/" },
  document: { cookie: "", addEventListener() {} },
  addEventListener() {},
});
const { SocketTransport } = await import("../../frontend/static/js/play/session/socket-transport.js");

for (const [type, patienceMs] of [
  ["deal", 4000],
  ["hint", 20_000],
]) {
  test(`a socket is given up when a ${type} has had no reply for ${patienceMs} ms`, ({ mock }) => {
    mock.timers.enable({ apis: ["setTimeout", "setInterval"] });
    const lost = mock.fn();
    const transport = new SocketTransport("/ws/games/a", 0);
    transport.open({ opened() {}, lost });
    socket.onmessage({ data: '{"type": "state"}' });
    transport.send({ type });
    mock.timers.tick(patienceMs - 1);
    assert.equal(lost.mock.callCount(), 0);
    mock.timers.tick(1);
    assert.equal(lost.mock.callCount(), 1);
    transport.close();
  });
}
