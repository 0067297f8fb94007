/* The way into main, star_printf, and the functions that the compiler itself may call. */

#include <stdarg.h>

#include "star_firmware.h"

/* A C library's take their place, if the firmware has its own. */
#define REPLACEABLE __attribute__((weak))

typedef uint64_t __attribute__((may_alias)) Word;
typedef void (*Constructor)(void);

extern const Constructor star_first_constructor[];
extern const Constructor star_end_of_constructors[];
int main(int argc, char** argv);

void star_start(int argc, char** argv) {
  for (const Constructor* next = star_first_constructor; next < star_end_of_constructors; ++next) {
    (*next)();
  }
  star_exit(main(argc, argv));
}

static void put(char letter) { STAR_REGISTER(STAR_CONSOLE) = (unsigned char)letter; }

static void put_number(uint64_t number, unsigned base) {
  if (number >= base) put_number(number / base, base);
  put("0123456789abcdef"[number % base]);
}

void star_printf(const char* format, ...) {
  va_list values;
  va_start(values, format);
  for (; *format != 0; ++format) {
    if (*format != '%') {
      put(*format);
      continue;
    }
    const char* const start = format++;
    while (*format == 'l' || *format == 'z') ++format;
    const int wide = format != start + 1 || *format == 'p';
    if (*format == 's') {
      for (const char* text = va_arg(values, const char*); *text != 0; ++text) put(*text);
    } else if (*format == 'c') {
      put((char)va_arg(values, int));
    } else if (*format == 'd') {
      const int64_t number = wide ? va_arg(values, int64_t) : va_arg(values, int);
      if (number < 0) put('-');
      put_number(number < 0 ? -(uint64_t)number : (uint64_t)number, 10);
    } else if (*format == 'u' || *format == 'x' || *format == 'p') {
      put_number(wide ? va_arg(values, uint64_t) : va_arg(values, unsigned),
                 *format == 'u' ? 10 : 16);
    } else if (*format == '%') {
      put('%');
    } else {
      /* The values that follow would be misread, so the rest is shown as it is. */
      for (format = start; *format != 0; ++format) put(*format);
      break;
    }
  }
  va_end(values);
}

REPLACEABLE void* memset(void* to, int value, size_t length) {
  unsigned char* next = to;
  const Word word = (unsigned char)value * (UINT64_MAX / UINT8_MAX);
  for (; length >= sizeof(Word); length -= sizeof(Word), next += sizeof(Word)) *(Word*)next = word;
  while (length-- != 0) *next++ = value;
  return to;
}

/* The core takes unaligned words. */
static void* copy_upwards(void* to, const void* from, size_t length) {
  size_t done = 0;
  for (; length - done >= sizeof(Word); done += sizeof(Word)) {
    *(Word*)((char*)to + done) = *(const Word*)((const char*)from + done);
  }
  for (; done < length; ++done) ((char*)to)[done] = ((const char*)from)[done];
  return to;
}

REPLACEABLE void* memcpy(void* to, const void* from, size_t length) {
  return copy_upwards(to, from, length);
}

REPLACEABLE void* memmove(void* to, const void* from, size_t length) {
  if ((uintptr_t)to <= (uintptr_t)from) return copy_upwards(to, from, length);
  while (length-- != 0) ((char*)to)[length] = ((const char*)from)[length];
  return to;
}

REPLACEABLE int memcmp(const void* left, const void* right, size_t length) {
  for (size_t i = 0; i < length; ++i) {
    const int difference = ((const unsigned char*)left)[i] - ((const unsigned char*)right)[i];
    if (difference != 0) return difference;
  }
  return 0;
}

REPLACEABLE size_t strlen(const char* text) {
  size_t length = 0;
  while (text[length] != 0) ++length;
  return length;
}
