// The scene of bench/games/bounce, with plain sprites or with PixiJS's fastest container.

import { Application, Assets, Container, Particle, ParticleContainer, Sprite } from "./pixi.mjs";

const [COUNT, WIDTH, HEIGHT, SIZE] = [20_000, 400, 300, 4];
const between = (low, high) => low + Math.random() * (high - low);

const app = new Application();
await app.init({ width: WIDTH, height: HEIGHT, preference: "webgl" });
document.body.append(app.canvas);
const texture = await Assets.load("ball.svg");
const scale = SIZE / texture.width;
const asParticles = location.search === "?particles";
const container = app.stage.addChild(asParticles ? new ParticleContainer() : new Container());
const particle = { texture, anchorX: 0.5, anchorY: 0.5, scaleX: scale, scaleY: scale };

const balls = Array.from({ length: COUNT }, () => {
  const ball = asParticles
    ? container.addParticle(new Particle(particle))
    : container.addChild(new Sprite({ texture, anchor: 0.5, scale }));
  ball.x = between(0, WIDTH);
  ball.y = between(0, HEIGHT);
  ball.speedX = between(-5, 5);
  ball.speedY = between(-5, 5);
  return ball;
});

app.ticker.add(() => {
  for (let index = 0; index < COUNT; index++) {
    const ball = balls[index];
    ball.x += ball.speedX;
    ball.y += ball.speedY;
    ball.speedY += 0.25;
    if (ball.x < 0 || ball.x > WIDTH) ball.speedX = -ball.speedX;
    if (ball.y > HEIGHT) {
      ball.y = HEIGHT;
      ball.speedY = -ball.speedY;
    }
  }
});
window.isReady = true;
