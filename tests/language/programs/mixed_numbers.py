class Ball:
    def __init__(self):
        self.x = 0
        self.speed = 2

    def step(self):
        self.x += self.speed
        self.speed *= 1.5


ball = Ball()
for _ in range(3):
    print(ball.x, ball.speed, isinstance(ball.x, int))
    ball.step()


def clamp(value, low, high):
    return max(low, min(value, high))


print([clamp(v, 0, 10) for v in (-1.5, 2.5, 11.0)])
values = [1, 2.5, True, -0.0]
print(
    values, sum(values), sorted(values), [v * 2 for v in values], [type(v).__name__ for v in values]
)
print(sum([]), sum(x / 2 for x in range(0)), {1: "a", 1.0: "b", True: "c"})
total = 0
for step in (1, 2, 0.5, 1):
    total += step
    print(total, total // 2, f"{total}")
