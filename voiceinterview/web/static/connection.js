// One WebSocket to this page's own interview, which comes back by itself when it is lost.

const ENDINGS = { 4000: "over", 4001: "elsewhere", 4002: "invalid", 4003: "failed" };  // as in wire.py
const MOST_UNSENT_BYTES = 600_000;  // past this the connection is too slow for sound

let socket, handlers, delay;

export function connect(given) {
  handlers = given ?? handlers;
  if (socket) {
    socket.onclose = socket.onmessage = null;
    socket.close();
  }
  socket = new WebSocket(`${location.origin.replace("http", "ws")}${location.pathname}/ws${location.search}`);
  socket.binaryType = "arraybuffer";
  socket.onmessage = ({ data }) => {
    delay = 0;
    if (typeof data === "string") handlers.message(JSON.parse(data));
    else handlers.sound(data);
  };
  socket.onclose = ({ code }) => (ENDINGS[code] ? handlers.ended(ENDINGS[code]) : retry());
}

async function retry() {
  handlers.lost();
  delay = Math.min(5000, (delay || 250) * 2);
  await new Promise((resolve) => setTimeout(resolve, delay));
  // A refused socket does not say why, but the page's own address does.
  const reply = await fetch(location.pathname, { method: "HEAD" }).catch(() => null);
  if (reply?.status === 404) handlers.ended("invalid");
  else connect();
}

export function send(type, facts = {}) {
  if (socket.readyState === WebSocket.OPEN) socket.send(JSON.stringify({ type, ...facts }));
}

export function sendSound(block) {
  if (socket.readyState !== WebSocket.OPEN) return;
  if (socket.bufferedAmount < MOST_UNSENT_BYTES) socket.send(block);
  else handlers.tooSlow();
}
