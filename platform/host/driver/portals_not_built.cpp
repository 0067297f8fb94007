// The calls that the NIC cannot serve. Each says so, by name, and fails.

#include <cstdio>

#include "platform/host/driver/driver.h"

namespace {

int not_built(const char* what) {
  std::fprintf(stderr, "starvp: %s is not built yet\n", what);
  return PTL_FAIL;
}

}  // namespace

// NOLINTBEGIN(readability-named-parameter): portals4.h names them, and none is used

void PtlAbort() { not_built(__func__); }

int PtlAtomicSync() { return not_built(__func__); }

int PtlAtomic(ptl_handle_md_t, ptl_size_t, ptl_size_t, ptl_ack_req_t, ptl_process_t, ptl_pt_index_t,
              ptl_match_bits_t, ptl_size_t, void*, ptl_hdr_data_t, ptl_op_t, ptl_datatype_t) {
  return not_built(__func__);
}

int PtlFetchAtomic(ptl_handle_md_t, ptl_size_t, ptl_handle_md_t, ptl_size_t, ptl_size_t,
                   ptl_process_t, ptl_pt_index_t, ptl_match_bits_t, ptl_size_t, void*,
                   ptl_hdr_data_t, ptl_op_t, ptl_datatype_t) {
  return not_built(__func__);
}

int PtlSwap(ptl_handle_md_t, ptl_size_t, ptl_handle_md_t, ptl_size_t, ptl_size_t, ptl_process_t,
            ptl_pt_index_t, ptl_match_bits_t, ptl_size_t, void*, ptl_hdr_data_t, const void*,
            ptl_op_t, ptl_datatype_t) {
  return not_built(__func__);
}

int PtlTriggeredAtomic(ptl_handle_md_t, ptl_size_t, ptl_size_t, ptl_ack_req_t, ptl_process_t,
                       ptl_pt_index_t, ptl_match_bits_t, ptl_size_t, void*, ptl_hdr_data_t,
                       ptl_op_t, ptl_datatype_t, ptl_handle_ct_t, ptl_size_t) {
  return not_built(__func__);
}

int PtlTriggeredFetchAtomic(ptl_handle_md_t, ptl_size_t, ptl_handle_md_t, ptl_size_t, ptl_size_t,
                            ptl_process_t, ptl_pt_index_t, ptl_match_bits_t, ptl_size_t, void*,
                            ptl_hdr_data_t, ptl_op_t, ptl_datatype_t, ptl_handle_ct_t, ptl_size_t) {
  return not_built(__func__);
}

int PtlTriggeredSwap(ptl_handle_md_t, ptl_size_t, ptl_handle_md_t, ptl_size_t, ptl_size_t,
                     ptl_process_t, ptl_pt_index_t, ptl_match_bits_t, ptl_size_t, void*,
                     ptl_hdr_data_t, const void*, ptl_op_t, ptl_datatype_t, ptl_handle_ct_t,
                     ptl_size_t) {
  return not_built(__func__);
}

// NOLINTEND(readability-named-parameter)
