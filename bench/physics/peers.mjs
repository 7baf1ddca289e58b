// The box of `throws.py` in cannon-es and in Rapier, each with its own cube shape and default solver.
// Usage: node peers.mjs STATE TICKS ROUNDS. Prints each one's least microseconds of CPU a step.

import RAPIER from "@dimforge/rapier3d-compat";
import * as CANNON from "cannon-es";

const [state, ticks, rounds] = process.argv.slice(2).map((text) => JSON.parse(text));
const [GRAVITY, LID, HALF, DT] = [60, 4.5, 0.92 / Math.sqrt(3), 1 / 60];
const chunks = (list, size) =>
  Array.from({ length: list.length / size }, (_, n) => list.slice(n * size, (n + 1) * size));
const vector = ([x, y, z]) => ({ x, y, z });
const planes = [
  { normal: [0, 0, 1], height: 0, friction: 0.6, restitution: 1 },
  { normal: [0, 0, -1], height: LID, friction: 0, restitution: 1 },
  ...chunks(state.slice(0, 12), 3).map((normal) => ({
    normal,
    height: state[12],
    friction: 0,
    restitution: 1.5,
  })),
];
const poses = chunks(state.slice(13), 7);

function cannon() {
  const world = new CANNON.World({ gravity: new CANNON.Vec3(0, 0, -GRAVITY), allowSleep: true });
  const resin = new CANNON.Material();
  const meets = (other, friction, restitution) =>
    world.addContactMaterial(new CANNON.ContactMaterial(resin, other, { friction, restitution }));
  meets(resin, 0.45, 0.42 ** 2);
  for (const { normal, height, friction, restitution } of planes) {
    const body = new CANNON.Body({ shape: new CANNON.Plane(), material: new CANNON.Material() });
    body.position.z = height;
    body.quaternion.setFromVectors(CANNON.Vec3.UNIT_Z, new CANNON.Vec3(...normal));
    meets(body.material, Math.sqrt(friction * 0.45), restitution * 0.42);
    world.addBody(body);
  }
  const dice = poses.map((pose) => {
    const shape = new CANNON.Box(new CANNON.Vec3(HALF, HALF, HALF));
    const damping = { linearDamping: 0.5, angularDamping: 0.7 };
    const body = new CANNON.Body({ mass: 1, shape, material: resin, ...damping });
    body.position.set(...pose.slice(0, 3));
    body.quaternion.set(...pose.slice(3));
    world.addBody(body);
    return body;
  });
  return {
    step: () => world.step(DT),
    kick(n, velocity, spin) {
      dice[n].velocity.set(...velocity);
      dice[n].angularVelocity.set(...spin);
      dice[n].wakeUp();
    },
    heights: () => dice.map((die) => die.position.z),
  };
}

function rapier() {
  const world = new RAPIER.World({ x: 0, y: 0, z: -GRAVITY });
  for (const { normal, height, friction, restitution } of planes) {
    const wall = new RAPIER.ColliderDesc(new RAPIER.HalfSpace(vector(normal)));
    wall.setTranslation(0, 0, height).setFriction(friction).setRestitution(restitution);
    world.createCollider(wall);
  }
  const dice = poses.map(([x, y, z, ...turn]) => {
    const made = RAPIER.RigidBodyDesc.dynamic().setLinearDamping(0.7).setAngularDamping(1.2);
    made.setTranslation(x, y, z).setRotation({ ...vector(turn), w: turn[3] });
    const body = world.createRigidBody(made);
    const cube = RAPIER.ColliderDesc.cuboid(HALF, HALF, HALF).setMass(1).setFriction(0.45);
    cube.setRestitution(0.42).setRestitutionCombineRule(RAPIER.CoefficientCombineRule.Multiply);
    world.createCollider(cube, body);
    return body;
  });
  return {
    step: () => world.step(),
    kick(n, velocity, spin) {
      dice[n].setLinvel(vector(velocity), true);
      dice[n].setAngvel(vector(spin), true);
    },
    heights: () => dice.map((die) => die.translation().z),
  };
}

function tumble(box) {
  const start = process.threadCpuUsage();
  for (let tick = 0; tick < ticks; tick++) {
    for (let n = 0; tick % 30 === 0 && n < poses.length; n++) {
      const [a, b] = [((n * 7 + tick / 10) % 11) - 5, ((n * 5 + (tick / 30) * 7) % 13) - 6];
      box.kick(n, [2 * a, 2 * b, 15], [3 * b, 3 * a, a + b]);
    }
    box.step();
  }
  if (!box.heights().every((z) => z > 0 && z < LID)) throw new Error("A die left the box");
  const { user, system } = process.threadCpuUsage(start);
  return (user + system) / ticks;
}

await RAPIER.init();
const least = (box) => Math.min(...Array.from({ length: rounds }, () => tumble(box)));
console.log(JSON.stringify({ "cannon-es": least(cannon()), Rapier: least(rapier()) }));
