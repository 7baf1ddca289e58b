"""`memory.copy` and `memory.fill` for few bytes, where an engine's call to C costs the most.

Each moves a block from the start and one from the end, which may overlap.
"""

_BLOCKS = [
    (16, "v128", "v128.load", "v128.store"),
    (8, "i64", "i64.load", "i64.store"),
    (4, "i32", "i32.load", "i32.store"),
]
_LONGEST = 512


def _from_end(place: str, width: int) -> str:
    return f"(i32.sub (i32.add (local.get {place}) (local.get $size)) (i32.const {width}))"


def _copy() -> str:
    both_ends = [
        f"""(if (i32.ge_u (local.get $size) (i32.const {width})) (then
          (local.set ${kind} ({load} {_from_end("$from", width)}))
          ({store} (local.get $to) ({load} (local.get $from)))
          ({store} {_from_end("$to", width)} (local.get ${kind}))
          return))"""
        for width, kind, load, store in _BLOCKS
    ]
    return f"""(func $copy (param $to i32) (param $from i32) (param $size i32)
      (local $v128 v128) (local $i64 i64) (local $i32 i32)
      (br_if 0 (i32.eqz (local.get $size)))
      (if (i32.le_u (local.get $size) (i32.const 32)) (then {" ".join(both_ends)}))
      (if (i32.or
          (i32.gt_u (i32.sub (local.get $size) (i32.const 16)) (i32.const {_LONGEST}))
          (i32.lt_u (i32.sub (local.get $to) (local.get $from)) (local.get $size)))
        (then (memory.copy (local.get $to) (local.get $from) (local.get $size)) return))
      (local.set $v128 (v128.load {_from_end("$from", 16)}))
      (local.set $i32 {_from_end("$to", 16)})
      (loop
        (v128.store (local.get $to) (v128.load (local.get $from)))
        (local.set $from (i32.add (local.get $from) (i32.const 16)))
        (local.set $to (i32.add (local.get $to) (i32.const 16)))
        (br_if 0 (i32.lt_u (local.get $to) (local.get $i32))))
      (v128.store (local.get $i32) (local.get $v128)))"""


def _fill() -> str:
    zeroes = {"v128": "(v128.const i64x2 0 0)", "i64": "(i64.const 0)", "i32": "(i32.const 0)"}
    both_ends = [
        f"""(if (i32.ge_u (local.get $size) (i32.const {width})) (then
          ({store} (local.get $to) {zeroes[kind]})
          ({store} {_from_end("$to", width)} {zeroes[kind]})
          return))"""
        for width, kind, _, store in _BLOCKS
    ]
    return f"""(func $fill (param $to i32) (param $byte i32) (param $size i32)
      (br_if 0 (i32.eqz (local.get $size)))
      (if (i32.and (i32.le_u (local.get $size) (i32.const 32)) (i32.eqz (local.get $byte)))
        (then {" ".join(both_ends)}))
      (memory.fill (local.get $to) (local.get $byte) (local.get $size)))"""


BULK = _copy() + _fill()
