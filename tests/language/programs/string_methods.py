line = "  The quick, brown Fox  "
print([line.strip(), line.lstrip(), line.rstrip(), line.strip(" Tx"), line.upper(), line.lower()])
print(
    line.split(),
    line.split(","),
    line.split(None, 1),
    line.rsplit(" ", 3),
    "a\nb\r\nc".splitlines(),
)
print(line.find("quick"), line.find("z"), line.rfind("o"), line.index("F"), line.count("o"))
print(line.replace("o", "0"), line.title(), line.swapcase(), "straße".upper(), "élan".capitalize())
print(
    line.startswith("  T"),
    line.endswith(("a", " ")),
    "a=b=c".partition("="),
    "a=b=c".rpartition("="),
)
print("7".zfill(3), "-7".zfill(4), "x".center(6, "*"), "x".ljust(3) + "|", "x".rjust(3))
print("abc".removeprefix("a"), "abc".removesuffix("c"), "abc".translate(str.maketrans("ab", "xy")))
for text in ("abc", "ABC", "12", "a1", " ", ""):
    print(
        text.isalpha(),
        text.isdigit(),
        text.isalnum(),
        text.isspace(),
        text.isupper(),
        text.islower(),
    )
print(sorted(["b", "A", "c"], key=str.lower), list(map(str.strip, [" a ", "b "])))
