// Polynomial approximations of sin, cos and atan near zero, interpolated at Chebyshev points. The terms are
// grouped by Estrin's scheme, so that the processor can compute several at once.
//
// They are macros so that they work on both numbers and SIMD vectors. x2, x4 and x8 are x², x⁴ and x⁸.
#pragma once

// π/2 = HIGH + LOW. HIGH ends in zero bits, so its small multiples are exact, and subtracting whole quarter
// turns from an angle loses no precision (Cody and Waite's range reduction).
#define QUARTER_TURN_HIGH 0x1.921fb544p0
#define QUARTER_TURN_LOW 0x1.0b4611a626331p-34

#define TAN_PI_8 0.41421356237309505

// For |x| up to π/4.
#define SINE_SERIES(x, x2, x4, x8)                                                                           \
    ((x) + (x) * (x2) *                                                                                      \
               ((-0.16666666666666666 + 0.008333333333330948 * (x2)) +                                       \
                (x4) * (-0.00019841269836758574 + 2.755731610255244e-06 * (x2)) +                            \
                (x8) * (-2.5051131845003624e-08 + 1.5918129294866608e-10 * (x2))))

#define COSINE_SERIES(x2, x4, x8)                                                                            \
    (1 + (x2) * ((-0.5 + 0.04166666666666664 * (x2)) +                                                       \
                 (x4) * (-0.0013888888888880775 + 2.480158729369346e-05 * (x2)) +                            \
                 (x8) * ((-2.7557315566341895e-07 + 2.0875886738047052e-09 * (x2)) +                         \
                         (x4) * -1.1367998654022494e-11)))

// For |x| up to tan(π/8).
#define ARCTANGENT_SERIES(x, x2, x4, x8)                                                                     \
    ((x) + (x) * (x2) *                                                                                      \
               ((-0.3333333333333325 + 0.19999999999898407 * (x2)) +                                         \
                (x4) * (-0.1428571426609662 + 0.11111109636534361 * (x2)) +                                  \
                (x8) * ((-0.09090852557176049 + 0.0769105515839315 * (x2)) +                                 \
                        (x4) * (-0.06649613695291674 + 0.05736332165907671 * (x2)) +                         \
                        (x8) * (-0.04483334622272989 + 0.0227505269933632 * (x2)))))
