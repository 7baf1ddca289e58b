// The room of bench/games/swarm, on Colyseus. It sends patches at Colyseus's default 20 a second,
// with 32-bit positions and no velocities, which is less than the 30 ticks that it simulates.

import { Room, Server } from "@colyseus/core";
import { schema, t } from "@colyseus/schema";
import { WebSocketTransport } from "@colyseus/ws-transport";

const WIDTH = 800;
const HEIGHT = 600;

const Entity = schema({ x: t.float32(), y: t.float32() }, "Entity");
const State = schema({ entities: t.array(Entity) }, "State");

class Swarm extends Room {
  maxClients = 4;
  state = new State();
  bodies = [];
  held = [0, 0, 0, 0];

  onCreate() {
    for (let index = 0; index < 200; index++) {
      const [x, y] = [Math.random() * WIDTH, Math.random() * HEIGHT];
      const shared = new Entity({ x, y });
      this.state.entities.push(shared);
      this.bodies.push({ x, y, dx: Math.random() * 8 - 4, dy: Math.random() * 8 - 4, shared });
    }
    this.onMessage("input", (client, bits) => {
      this.held[client.userData] = bits;
    });
    this.setSimulationInterval(() => this.update(), 1000 / 30);
  }

  onJoin(client) {
    client.userData = this.clients.length - 1;
  }

  update() {
    this.held.forEach((bits, seat) => {
      this.bodies[seat].dx = 4 * (((bits >> 1) & 1) - (bits & 1));
      this.bodies[seat].dy = 4 * (((bits >> 3) & 1) - ((bits >> 2) & 1));
    });
    for (const body of this.bodies) {
      body.shared.x = body.x += body.dx;
      body.shared.y = body.y += body.dy;
      if (body.x < 0 || body.x > WIDTH) body.dx = -body.dx;
      if (body.y < 0 || body.y > HEIGHT) body.dy = -body.dy;
    }
  }
}

const transport = new WebSocketTransport();
const server = new Server({ transport, greet: false });
server.define("swarm", Swarm);
await server.listen(0, "127.0.0.1");
console.log(transport.server.address().port);
