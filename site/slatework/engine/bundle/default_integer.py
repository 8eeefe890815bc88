"""Makes int64 the default integer of NumPy's WebAssembly build, as it is on a desktop.

NumPy takes its default integer from the size of a pointer when it is compiled, and has no setting for it.
Its C code makes that choice in a few places, which are edited here in the compiled module, so that no
operation pays for a wrapper. `kernel/integers.py` does the part that Python can.

The edits fit the pinned wheel alone. For another, find each function with `wasm-objdump -d`, by the
calls to Python's API that its C source makes. Type number 7 is int32, and 9 is int64.
"""

MODULE = "numpy/_core/_multiarray_umath."

# By C function, the bytes to find. `old>new` stands for some that change.
EDITS = {
    # np.array([1, 2]). The first is for -1, which is also how Python's API reports an error.
    "discover_descriptor_from_pylong, for -1": "1001 45 0440 4107>4109 2100 0c02 0b 1018 410a",
    "discover_descriptor_from_pylong": "4107>4109 4109 2002 428080808008 7c",
    # np.multiply(70000, 70000)
    "int_default_descriptor": "0700 4107>4109 109805 0b",
    # np.power(10, 12), where this array stands in for each Python int.
    "_multiarray_umath_exec, zero_pyint_like_arr": "4100 4100 4107>4109 109805 4100 10b51e 2201 3602f803",
    # np.square(250000). A short cut for Python ints that fit in 32 bits is never taken.
    "try_trivial_scalar_call": "10b801 2106 0240 20052802800e45>41000101010101 0440",
    # mask * 100000. Global 270 is the address of the index type, and 272 that of int64, with uint64 next.
    "int_common_dtype": "4117 4a 0d00 2000 0d01 238e02>239002 280200",
    # dtype=int
    "_convert_from_type": "230b 2000 46 0440 4107>4109 109805",
    # np.arange(np.int8(5))
    "PyArray_ArangeObj": "2000 4107>4109 109805 2204 10af1e",
    # Sums and products of bools, and of integers of under 8 bytes. Where a table gave the type to widen
    # to, it is now int64 for an odd type number and uint64 for an even one, and no-ops fill the gap.
    "reducelike_promote_and_resolve": "027f 238e02>239002 200c 45 0d00 1a 2002 280220 4103>4107 4d 0440 "
    "238e02>239002 200c 41026b220241094f0d011a230041d0841b6a2002>41017145"
    + "01" * 16
    + " 4102 74 6a 280200>010101",
    # For speed alone: the short paths for an array of indices take 4-byte integers, and now 8-byte ones
    # too. They follow the array's strides and read the low half of each, as the long path's cast does.
    "array_subscript": "2203 280220 4104 47>49 0d00 2003 2d000c 41e900",
    "PyArray_MapIterCheckIndices": "2204 280220 4104 47>49 0d00 2004 2d000c 41e900",
    "array_assign_subscript": "2201 280220 4104 47>49 0d00 2001 2d000c 41e900",
}


def edited(file: str, code: bytes) -> bytes:
    """Any other file of the runtime comes back as it is."""
    if MODULE not in file:
        return code
    for function, edit in EDITS.items():
        pieces = [piece.split(">") for piece in edit.split()]
        old, new = (bytes.fromhex("".join(piece[side] for piece in pieces)) for side in (0, -1))
        if code.count(old) != 1 or len(old) != len(new):
            raise ValueError(f"the edit to {function} in {__file__} does not fit this build of NumPy")
        code = code.replace(old, new)
    return code
