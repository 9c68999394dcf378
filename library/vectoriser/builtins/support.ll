; What vectorised kernels need, and OpenCL C cannot say. The words in capitals are filled in for each use.

; See prelude.cl.
define internal spir_func zeroext i1 @clgl_any_lane(<8 x i32> %truth) alwaysinline nounwind {
  %set = icmp ne <8 x i32> %truth, zeroinitializer
  %frozen = freeze <8 x i1> %set
  %bits = bitcast <8 x i1> %frozen to i8
  %any = icmp ne i8 %bits, 0
  ret i1 %any
}

; Two calls of a variant that UNLESS_RARE has defined.
define internal [2 x <8 x float>] @clgl.pair.VARIANT(<8 x i32> %rare_a, <8 x float> %quick_a, REST_A, <8 x i32> %rare_b, <8 x float> %quick_b, REST_B) alwaysinline nounwind {
entry:
  %either = or <8 x i32> %rare_a, %rare_b
  %any = call spir_func zeroext i1 @clgl_any_lane(<8 x i32> %either)
  %seldom = call i1 @llvm.expect.i1(i1 %any, i1 false)
  br i1 %seldom, label %thorough, label %done
thorough:
  %thorough_a = call spir_func <8 x float> @VARIANT(<8 x i32> %rare_a, <8 x float> %quick_a, REST_A) noinline cold
  %thorough_b = call spir_func <8 x float> @VARIANT(<8 x i32> %rare_b, <8 x float> %quick_b, REST_B) noinline cold
  br label %done
done:
  %a = phi <8 x float> [ %quick_a, %entry ], [ %thorough_a, %thorough ]
  %b = phi <8 x float> [ %quick_b, %entry ], [ %thorough_b, %thorough ]
  %half = insertvalue [2 x <8 x float>] poison, <8 x float> %a, 0
  %both = insertvalue [2 x <8 x float>] %half, <8 x float> %b, 1
  ret [2 x <8 x float>] %both
}
declare i1 @llvm.expect.i1(i1, i1)

; Most of a shader's gathers and scatters turn out to reach a row of pixels, or one entry of a table. These stand
; in for those of 32-bit values, at `base + index * stride`. Of the branches on `stride`, only one survives.

define internal i1 @clgl.is_row.INDEX(<8 x INDEX> %index) alwaysinline nounwind {
  %first = shufflevector <8 x INDEX> %index, <8 x INDEX> poison, <8 x i32> zeroinitializer
  %row = add <8 x INDEX> %first, <INDEX 0, INDEX 1, INDEX 2, INDEX 3, INDEX 4, INDEX 5, INDEX 6, INDEX 7>
  %off = icmp ne <8 x INDEX> %index, %row
  %bits = bitcast <8 x i1> %off to i8
  %is_row = icmp eq i8 %bits, 0
  ret i1 %is_row
}

define internal POINTER @clgl.first.KIND(POINTER %base, <8 x INDEX> %index, i64 %stride) alwaysinline nounwind {
  %narrow = extractelement <8 x INDEX> %index, i32 0
  %wide = WIDEN INDEX %narrow to i64
  %offset = mul i64 %wide, %stride
  %first = getelementptr i8, POINTER %base, i64 %offset
  ret POINTER %first
}

define internal <8 x ELEMENT> @clgl.gather.KIND(POINTER %base, <8 x INDEX> %unfrozen, i64 %stride, <8 x POINTER> %addresses, <8 x i1> %mask) alwaysinline nounwind {
entry:
  %index = freeze <8 x INDEX> %unfrozen
  %first = call POINTER @clgl.first.KIND(POINTER %base, <8 x INDEX> %index, i64 %stride)
  %mask_bits = bitcast <8 x i1> %mask to i8
  %is_packed = icmp eq i64 %stride, 4
  %is_global = icmp eq i32 SPACE, 1
  br i1 %is_global, label %try_row, label %try_one
try_row:
  %is_row = call i1 @clgl.is_row.INDEX(<8 x INDEX> %index)
  br i1 %is_row, label %row, label %try_one
row:
  br i1 %is_packed, label %load_row, label %try_fourths
load_row:
  %from_row = call <8 x ELEMENT> @llvm.masked.load.v8SUFFIX.pSPACE(POINTER %first, i32 1, <8 x i1> %mask, <8 x ELEMENT> poison)
  ret <8 x ELEMENT> %from_row
try_fourths:
  %is_float4 = icmp eq i64 %stride, 16
  %is_full = icmp eq i8 %mask_bits, -1
  %is_fourths = and i1 %is_float4, %is_full
  br i1 %is_fourths, label %load_fourths, label %scattered
load_fourths:
  ; The second half ends at the last lane's value, after which the buffer may end.
  %low = load <16 x ELEMENT>, POINTER %first, align 1
  %later = getelementptr ELEMENT, POINTER %first, i64 13
  %high = load <16 x ELEMENT>, POINTER %later, align 1
  %fourths = shufflevector <16 x ELEMENT> %low, <16 x ELEMENT> %high, <8 x i32> <i32 0, i32 4, i32 8, i32 12, i32 19, i32 23, i32 27, i32 31>
  ret <8 x ELEMENT> %fourths
try_one:
  %one = shufflevector <8 x INDEX> %index, <8 x INDEX> poison, <8 x i32> zeroinitializer
  %other = icmp ne <8 x INDEX> %index, %one
  %other_bits = bitcast <8 x i1> %other to i8
  %needs_other = and i8 %other_bits, %mask_bits
  %is_one = icmp eq i8 %needs_other, 0
  br i1 %is_one, label %any_wanted, label %scattered
any_wanted:
  %is_wanted = icmp ne i8 %mask_bits, 0
  br i1 %is_wanted, label %load_one, label %none
none:
  ret <8 x ELEMENT> zeroinitializer
load_one:
  %value = load ELEMENT, POINTER %first, align 1
  %lane = insertelement <8 x ELEMENT> poison, ELEMENT %value, i32 0
  %from_one = shufflevector <8 x ELEMENT> %lane, <8 x ELEMENT> poison, <8 x i32> zeroinitializer
  ret <8 x ELEMENT> %from_one
scattered:
  ; Only with its addresses made beside it does a gather become one instruction.
  %wide = WIDEN <8 x INDEX> %index to <8 x i64>
  %packed = getelementptr ELEMENT, POINTER %base, <8 x i64> %wide
  %places = select i1 %is_packed, <8 x POINTER> %packed, <8 x POINTER> %addresses
  %gathered = call <8 x ELEMENT> @llvm.masked.gather.v8SUFFIX.v8pSPACE(<8 x POINTER> %places, i32 1, <8 x i1> %mask, <8 x ELEMENT> zeroinitializer)
  ret <8 x ELEMENT> %gathered
}
declare <8 x ELEMENT> @llvm.masked.load.v8SUFFIX.pSPACE(POINTER, i32, <8 x i1>, <8 x ELEMENT>)

define internal void @clgl.scatter.KIND(POINTER %base, <8 x INDEX> %unfrozen, i64 %stride, <8 x POINTER> %addresses, <8 x i1> %mask, <8 x ELEMENT> %values) alwaysinline nounwind {
entry:
  %index = freeze <8 x INDEX> %unfrozen
  %is_row = call i1 @clgl.is_row.INDEX(<8 x INDEX> %index)
  %mask_bits = bitcast <8 x i1> %mask to i8
  %is_full = icmp eq i8 %mask_bits, -1
  %is_full_row = and i1 %is_row, %is_full
  br i1 %is_full_row, label %row, label %scattered
row:
  %first = call POINTER @clgl.first.KIND(POINTER %base, <8 x INDEX> %index, i64 %stride)
  %is_packed = icmp eq i64 %stride, 4
  br i1 %is_packed, label %store_row, label %store_lane
store_row:
  store <8 x ELEMENT> %values, POINTER %first, align 1
  ret void
store_lane:
  %lane = phi i64 [ 0, %row ], [ %next, %store_lane ]
  %offset = mul i64 %lane, %stride
  %address = getelementptr i8, POINTER %first, i64 %offset
  %value = extractelement <8 x ELEMENT> %values, i64 %lane
  store ELEMENT %value, POINTER %address, align 1
  %next = add i64 %lane, 1
  %is_last = icmp eq i64 %next, 8
  br i1 %is_last, label %done, label %store_lane
scattered:
  call void @llvm.masked.scatter.v8SUFFIX.v8pSPACE(<8 x ELEMENT> %values, <8 x POINTER> %addresses, i32 1, <8 x i1> %mask)
  br label %done
done:
  ret void
}
