#pragma once

/// Marks a branch that a clean, uncongested link does not take.
#define STAR_UNLIKELY(condition) __builtin_expect(static_cast<bool>(condition), 0)
