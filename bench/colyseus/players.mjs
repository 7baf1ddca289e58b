// `players.mjs PORT ROOMS` fills rooms of four. For each line that it reads, it prints the bytes
// that they have received so far.

import { createInterface } from "node:readline";
import { Client } from "@colyseus/sdk";

const [port, rooms] = process.argv.slice(2).map(Number);
const client = new Client(`ws://127.0.0.1:${port}`);
let received = 0;

for (let index = 0; index < rooms * 4; index++) {
  const room = await client.joinOrCreate("swarm");
  const socket = room.connection.transport.ws;
  const decode = socket.onmessage;
  socket.onmessage = (event) => {
    received += event.data.byteLength;
    // Decoding every patch would take more processor time than the server does.
    if (!room.state?.entities) decode(event);
  };
  setInterval(() => room.send("input", Math.floor(Math.random() * 32)), 500);
}

console.log(received);
for await (const _ of createInterface({ input: process.stdin })) console.log(received);
process.exit();
