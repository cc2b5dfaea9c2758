;; Multiplies a matrix of signed bytes by four vectors of signed 16-bit numbers at once, so that
;; each weight is fetched once for four products. `columns` is a multiple of 8. The vectors lie one
;; after another at `input`, and each row's four 32-bit sums go to `output`.
(module
  (import "host" "memory" (memory 1))
  (func (export "multiply")
    (param $weights i32) (param $rows i32) (param $columns i32) (param $input i32) (param $output i32)
    (local $at i32) (local $stride i32) (local $second i32) (local $third i32) (local $fourth i32)
    (local $w v128) (local $a v128) (local $b v128) (local $c v128) (local $d v128)
    (local.set $stride (i32.shl (local.get $columns) (i32.const 1)))
    (local.set $second (i32.add (local.get $input) (local.get $stride)))
    (local.set $third (i32.add (local.get $second) (local.get $stride)))
    (local.set $fourth (i32.add (local.get $third) (local.get $stride)))
    (loop $row
      (local.set $a (local.tee $b (local.tee $c (local.tee $d (v128.const i32x4 0 0 0 0)))))
      (local.set $at (i32.const 0))
      (loop $eight
        (local.set $w (v128.load8x8_s (local.get $weights)))
        (local.set $a (i32x4.add (local.get $a)
          (i32x4.dot_i16x8_s (local.get $w) (v128.load (i32.add (local.get $input) (local.get $at))))))
        (local.set $b (i32x4.add (local.get $b)
          (i32x4.dot_i16x8_s (local.get $w) (v128.load (i32.add (local.get $second) (local.get $at))))))
        (local.set $c (i32x4.add (local.get $c)
          (i32x4.dot_i16x8_s (local.get $w) (v128.load (i32.add (local.get $third) (local.get $at))))))
        (local.set $d (i32x4.add (local.get $d)
          (i32x4.dot_i16x8_s (local.get $w) (v128.load (i32.add (local.get $fourth) (local.get $at))))))
        (local.set $weights (i32.add (local.get $weights) (i32.const 8)))
        (br_if $eight
          (i32.lt_u (local.tee $at (i32.add (local.get $at) (i32.const 16))) (local.get $stride))))
      (v128.store (local.get $output)
        (call $addPairs
          (call $addPairs (local.get $a) (local.get $b))
          (call $addPairs (local.get $c) (local.get $d))))
      (local.set $output (i32.add (local.get $output) (i32.const 16)))
      (br_if $row (local.tee $rows (i32.sub (local.get $rows) (i32.const 1))))))

  ;; [x0+x1, x2+x3, y0+y1, y2+y3]
  (func $addPairs (param $x v128) (param $y v128) (result v128)
    (i32x4.add
      (i8x16.shuffle 0 1 2 3 8 9 10 11 16 17 18 19 24 25 26 27 (local.get $x) (local.get $y))
      (i8x16.shuffle 4 5 6 7 12 13 14 15 20 21 22 23 28 29 30 31 (local.get $x) (local.get $y)))))
