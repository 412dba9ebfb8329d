// The way from linear light to a point of the Oklab metrics, in single precision.
//
// It is written once, for any kind of number, so that the scalar definition and the SIMD kernel
// perform the same operations in the same order. `Math` supplies the type `Real` and the few
// operations that have no operator. Highway compiles a kernel file once for each instruction set,
// and a template takes its instructions from where it is defined: so this file has no include
// guard, includes nothing, and belongs inside the namespace of the code that uses it.
// It needs <array> and "palkiln/color/oklab_constants.h".

template <class Math>
struct OklabFormula {
  using Real = typename Math::Real;

  struct Triple {
    Real x, y, z;
  };

  // The steps, in order. Plain Oklab leaves out the last.

  [[gnu::always_inline]] static Triple cones(Triple linear) {
    return transform(kLmsFromLinear, linear);
  }

  // A third of a float's bits, plus a bias, read as a float again, is within 4% of the cube root.
  // Each of Halley's steps then cubes the error.
  [[gnu::always_inline]] static Real cube_root(Real x) {
    Real root = Math::from_bits(Math::bits_of(x) * constant(1.0 / 3) + constant(709'921'077));
    for (int i = 0; i < 2; ++i) {
      const Real cube = root * root * root;
      const Real sum = cube + x;
      root = root * ((sum + x) / (sum + cube));
    }
    return Math::zero_unless_positive(x, root);
  }

  [[gnu::always_inline]] static Triple lab(Triple roots) { return transform(kLabFromRoots, roots); }

  [[gnu::always_inline]] static Triple tune(Triple lab) {
    const Real u = constant(kToe3) * lab.x - constant(kToe1);
    const Real root = Math::sqrt(u * u + constant(4 * kToe2 * kToe3) * lab.x);
    return {(u + root) * constant(0.5), lab.y + lab.y, lab.z + lab.z};
  }

 private:
  [[gnu::always_inline]] static Real constant(double value) {
    return Math::splat(static_cast<float>(value));
  }

  [[gnu::always_inline]] static Triple transform(const std::array<double, 9>& m, Triple v) {
    return {constant(m[0]) * v.x + constant(m[1]) * v.y + constant(m[2]) * v.z,
            constant(m[3]) * v.x + constant(m[4]) * v.y + constant(m[5]) * v.z,
            constant(m[6]) * v.x + constant(m[7]) * v.y + constant(m[8]) * v.z};
  }
};
