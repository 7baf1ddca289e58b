export class Dice {
  constructor(seed) {
    this.seed = seed;
  }

  roll(n) {
    this.seed = (this.seed * 16807) % 2147483647;
    return this.seed % n;
  }
}
