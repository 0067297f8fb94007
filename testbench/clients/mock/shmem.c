// As Sandia OpenSHMEM's wait for any of many words: a spin with no call, and many states.

int shmem_uchar_wait_until_any(const volatile unsigned char* bytes, int count) {
  int index = 0;
  while (bytes[index] == 0) index = (index + 1) % count;
  return index;
}
