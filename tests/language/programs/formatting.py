name, count, ratio = "orbit", 1234567, 0.456
print(f"{name} {name!r} {count:,} {count:>10} {count:#x} {7:03d} {-7:+} {5:b} {name:^9}| {name:.2}")
print(f"{ratio:.2f} {ratio:8.3f} {ratio:.1%} {ratio:e} {count:.1f} {1e21:g} {ratio=} {{}}")
width = 7
print(f"{ratio:{width}.{width - 5}f}|{True} {None} {[1, 2]} {(1,)} {True:d}")
print("{} and {:>4} {x:.1f} {!r}".format("a", 2, "q", x=2.25), "{1}{0}".format("a", "b"))
print(
    "%d%% of %s is %5.2f, %-4d| %04x %r" % (50, name, ratio, 3, 255, "r"),
    "%s" % count,
    "%(a)s" % {"a": 1},
)
print(format(3.14159, ".3"), format(42), format("x", "*<3"))


class Money:
    def __format__(self, spec):
        return "$" + spec


print(f"{Money():5} {Money()}")
