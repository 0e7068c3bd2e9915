// Functions that give the same bits on every processor and C library, which libm's do not.
// From libm, machine code may use only what IEEE 754 defines exactly: sqrt, floor, fmod and so on.
#pragma once

#define MATHS_PI 3.14159265358979323846

double maths_sin(double radians);
double maths_cos(double radians);
double maths_tan(double radians);
double maths_asin(double x);
double maths_acos(double x);
double maths_atan2(double y, double x);
double maths_exp(double x);
double maths_log(double x);
double maths_log2(double x);
double maths_log10(double x);
double maths_sinh(double x);
double maths_cosh(double x);
double maths_tanh(double x);
double maths_pow(double base, double exponent);
