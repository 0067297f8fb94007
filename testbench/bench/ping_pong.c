/* Two ranks pass 8 bytes back and forth: ping_pong ROUNDS block|poll */

#include <stdlib.h>
#include <string.h>

#include <pmi.h>
#include <portals4.h>

int main(int argc, char** argv) {
  int spawned = 0;
  int rank = 0;
  uint64_t word = 0;
  ptl_handle_ni_t ni = PTL_INVALID_HANDLE;
  ptl_handle_eq_t eq = PTL_EQ_NONE;
  ptl_handle_le_t le = PTL_INVALID_HANDLE;
  ptl_handle_md_t md = PTL_INVALID_HANDLE;
  ptl_pt_index_t pt = 0;
  const ptl_le_t entry = {&word, sizeof(word), PTL_CT_NONE, PTL_UID_ANY,
                          PTL_LE_OP_PUT | PTL_LE_EVENT_LINK_DISABLE};
  const ptl_md_t source = {&word, sizeof(word), 0, PTL_EQ_NONE, PTL_CT_NONE};
  if (argc != 3 || PMI_Init(&spawned) || PMI_Get_rank(&rank) || PtlInit() ||
      PtlNIInit(PTL_IFACE_DEFAULT, PTL_NI_NO_MATCHING | PTL_NI_LOGICAL, PTL_PID_ANY, NULL, NULL,
                &ni) ||
      PtlEQAlloc(ni, 16, &eq) || PtlPTAlloc(ni, 0, eq, PTL_PT_ANY, &pt) ||
      PtlLEAppend(ni, pt, &entry, PTL_PRIORITY_LIST, NULL, &le) || PtlMDBind(ni, &source, &md) ||
      PMI_Barrier()) {
    return EXIT_FAILURE;
  }

  const uint64_t puts = 2 * strtoull(argv[1], NULL, 10);
  const int blocks = strcmp(argv[2], "block") == 0;
  for (uint64_t turn = 0; turn < puts; ++turn) {
    if ((int)(turn % 2) == rank) {
      word = turn;
      PtlPut(md, 0, sizeof(word), PTL_NO_ACK_REQ, (ptl_process_t){.rank = 1 - rank}, pt, 0, 0, NULL,
             0);
      continue;
    }
    ptl_event_t event;
    while ((blocks ? PtlEQWait(eq, &event) : PtlEQGet(eq, &event)) == PTL_EQ_EMPTY) continue;
    if (word != turn) return EXIT_FAILURE;
  }
  PtlFini();
  return PMI_Finalize();
}
