/* Rank 0 puts 8 bytes to entries drawn from rank 1's list, and waits for each acknowledgement:
 * long_list ENTRIES PUTS */

#include <stdlib.h>

#include <pmi.h>
#include <portals4.h>

static int fill_list(ptl_handle_ni_t ni, ptl_pt_index_t pt, uint64_t entries) {
  static uint64_t word;
  ptl_me_t entry = {.start = &word,
                    .length = sizeof(word),
                    .ct_handle = PTL_CT_NONE,
                    .uid = PTL_UID_ANY,
                    .options = PTL_ME_OP_PUT,
                    .match_id.rank = 0};
  int status = PTL_OK;
  for (ptl_handle_me_t me; status == PTL_OK && entry.match_bits < entries; ++entry.match_bits) {
    status = PtlMEAppend(ni, pt, &entry, PTL_PRIORITY_LIST, NULL, &me);
  }
  return status;
}

static int send_puts(ptl_handle_ni_t ni, ptl_pt_index_t pt, uint64_t entries, uint64_t puts) {
  uint64_t word = 0;
  ptl_md_t source = {&word, sizeof(word), PTL_MD_EVENT_CT_ACK, PTL_EQ_NONE, PTL_CT_NONE};
  ptl_handle_md_t md = PTL_INVALID_HANDLE;
  int status = PtlCTAlloc(ni, &source.ct_handle) || PtlMDBind(ni, &source, &md);
  for (uint64_t put = 1; status == PTL_OK && put <= puts; ++put) {
    const ptl_match_bits_t drawn = put * 2654435761U % entries; /* A prime, so all are drawn. */
    ptl_ct_event_t acks;
    status = PtlPut(md, 0, sizeof(word), PTL_CT_ACK_REQ, (ptl_process_t){.rank = 1}, pt, drawn, 0,
                    NULL, 0) ||
             PtlCTWait(source.ct_handle, put, &acks) || acks.failure != 0;
  }
  return status;
}

int main(int argc, char** argv) {
  if (argc != 3) return EXIT_FAILURE;
  const uint64_t entries = strtoull(argv[1], NULL, 10);
  const uint64_t puts = strtoull(argv[2], NULL, 10);
  int spawned = 0;
  int rank = 0;
  ptl_handle_ni_t ni = PTL_INVALID_HANDLE;
  ptl_pt_index_t pt = 0;
  if (entries == 0 || PMI_Init(&spawned) || PMI_Get_rank(&rank) || PtlInit() ||
      PtlNIInit(PTL_IFACE_DEFAULT, PTL_NI_MATCHING | PTL_NI_LOGICAL, PTL_PID_ANY, NULL, NULL,
                &ni) ||
      PtlPTAlloc(ni, 0, PTL_EQ_NONE, PTL_PT_ANY, &pt) ||
      (rank == 1 && fill_list(ni, pt, entries)) || PMI_Barrier() ||
      (rank == 0 && send_puts(ni, pt, entries, puts)) || PMI_Barrier()) {
    return EXIT_FAILURE;
  }
  PtlFini();
  return PMI_Finalize();
}
