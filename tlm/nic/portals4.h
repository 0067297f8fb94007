/* The Portals 4 network programming interface, as starvp's NIC provides it. Link with -lportals.
 *
 * The standard fixes these names, but not their values or the layout of the structures: a program
 * must be compiled against this header to run on starvp. docs/portals.md says which calls work. */
#ifndef PORTALS4_H
#define PORTALS4_H

/* NOLINTBEGIN(modernize-*, readability-identifier-naming): this is C, with standard names. */

#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#define PTL_MAJOR_VERSION 4
#define PTL_MINOR_VERSION 3

/* Scalars and handles */

typedef uint64_t ptl_size_t;
typedef uint64_t ptl_match_bits_t;
typedef uint64_t ptl_hdr_data_t;
typedef uint32_t ptl_pt_index_t;
typedef uint32_t ptl_nid_t;
typedef uint32_t ptl_pid_t;
typedef uint32_t ptl_rank_t;
typedef uint32_t ptl_uid_t;
typedef unsigned int ptl_time_t; /* milliseconds */
typedef unsigned int ptl_interface_t;
typedef int ptl_sr_value_t;

typedef uint32_t ptl_handle_any_t;
typedef ptl_handle_any_t ptl_handle_ni_t;
typedef ptl_handle_any_t ptl_handle_eq_t;
typedef ptl_handle_any_t ptl_handle_ct_t;
typedef ptl_handle_any_t ptl_handle_md_t;
typedef ptl_handle_any_t ptl_handle_le_t;
typedef ptl_handle_any_t ptl_handle_me_t;

#define PTL_EQ_NONE ((ptl_handle_eq_t)0x3fffffff)
#define PTL_CT_NONE ((ptl_handle_ct_t)0x5fffffff)
#define PTL_INVALID_HANDLE ((ptl_handle_any_t)0xffffffff)
#define PTL_IFACE_DEFAULT ((ptl_interface_t)0xffffffff)
#define PTL_NID_ANY ((ptl_nid_t)0xffffffff)
#define PTL_PID_ANY ((ptl_pid_t)0xffffffff)
#define PTL_UID_ANY ((ptl_uid_t)0xffffffff)
#define PTL_RANK_ANY ((ptl_rank_t)0xffffffff)
#define PTL_PT_ANY ((ptl_pt_index_t)0xffffffff)
#define PTL_TIME_FOREVER ((ptl_time_t)0xffffffff)
#define PTL_PID_MAX ((ptl_pid_t)1024)
#define PTL_SIZE_MAX (~(ptl_size_t)0)

/* Enumerations */

enum {
  PTL_OK,
  PTL_ARG_INVALID,
  PTL_CT_NONE_REACHED,
  PTL_EQ_DROPPED,
  PTL_EQ_EMPTY,
  PTL_FAIL,
  PTL_IGNORED,
  PTL_IN_USE,
  PTL_LIST_TOO_LONG,
  PTL_NO_INIT,
  PTL_NO_SPACE,
  PTL_PID_IN_USE,
  PTL_PT_FULL,
  PTL_PT_EQ_NEEDED,
  PTL_PT_IN_USE,
  PTL_ABORTED,
  PTL_INTERRUPTED
};

typedef unsigned char ptl_ni_fail_t;
enum {
  PTL_NI_OK,
  PTL_NI_UNDELIVERABLE,
  PTL_NI_DROPPED,
  PTL_NI_PT_DISABLED,
  PTL_NI_PERM_VIOLATION,
  PTL_NI_OP_VIOLATION,
  PTL_NI_NO_MATCH,
  PTL_NI_SEGV
};

typedef unsigned char ptl_event_kind_t;
enum {
  PTL_EVENT_GET,
  PTL_EVENT_GET_OVERFLOW,
  PTL_EVENT_PUT,
  PTL_EVENT_PUT_OVERFLOW,
  PTL_EVENT_ATOMIC,
  PTL_EVENT_ATOMIC_OVERFLOW,
  PTL_EVENT_FETCH_ATOMIC,
  PTL_EVENT_FETCH_ATOMIC_OVERFLOW,
  PTL_EVENT_REPLY,
  PTL_EVENT_SEND,
  PTL_EVENT_ACK,
  PTL_EVENT_PT_DISABLED,
  PTL_EVENT_LINK,
  PTL_EVENT_AUTO_UNLINK,
  PTL_EVENT_AUTO_FREE,
  PTL_EVENT_SEARCH
};

typedef enum {
  PTL_SR_DROP_COUNT,
  PTL_SR_PERMISSION_VIOLATIONS,
  PTL_SR_OPERATION_VIOLATIONS
} ptl_sr_index_t;

typedef unsigned char ptl_list_t;
enum { PTL_PRIORITY_LIST, PTL_OVERFLOW_LIST };

typedef unsigned char ptl_search_op_t;
enum { PTL_SEARCH_ONLY, PTL_SEARCH_DELETE };

typedef unsigned char ptl_ack_req_t;
enum { PTL_NO_ACK_REQ, PTL_ACK_REQ, PTL_CT_ACK_REQ, PTL_OC_ACK_REQ };

typedef unsigned char ptl_op_t;
enum {
  PTL_MIN,
  PTL_MAX,
  PTL_SUM,
  PTL_PROD,
  PTL_LOR,
  PTL_LAND,
  PTL_BOR,
  PTL_BAND,
  PTL_LXOR,
  PTL_BXOR,
  PTL_SWAP,
  PTL_CSWAP,
  PTL_CSWAP_NE,
  PTL_CSWAP_LE,
  PTL_CSWAP_LT,
  PTL_CSWAP_GE,
  PTL_CSWAP_GT,
  PTL_MSWAP,
  PTL_DIFF,
  PTL_OP_LAST
};

typedef unsigned char ptl_datatype_t;
enum {
  PTL_INT8_T,
  PTL_UINT8_T,
  PTL_INT16_T,
  PTL_UINT16_T,
  PTL_INT32_T,
  PTL_UINT32_T,
  PTL_FLOAT,
  PTL_INT64_T,
  PTL_UINT64_T,
  PTL_DOUBLE,
  PTL_FLOAT_COMPLEX,
  PTL_DOUBLE_COMPLEX,
  PTL_LONG_DOUBLE,
  PTL_LONG_DOUBLE_COMPLEX,
  PTL_DATATYPE_LAST
};

/* Options of network interfaces, and their features */

#define PTL_NI_MATCHING (1U << 0)
#define PTL_NI_NO_MATCHING (1U << 1)
#define PTL_NI_LOGICAL (1U << 2)
#define PTL_NI_PHYSICAL (1U << 3)
#define PTL_NI_INIT_OPTIONS_MASK ((1U << 4) - 1)

#define PTL_TARGET_BIND_INACCESSIBLE (1U << 0)
#define PTL_TOTAL_DATA_ORDERING (1U << 1)
#define PTL_COHERENT_ATOMICS (1U << 2)

/* Options of portal table entries */

#define PTL_PT_ONLY_USE_ONCE (1U << 0)
#define PTL_PT_ONLY_TRUNCATE (1U << 1)
#define PTL_PT_FLOWCTRL (1U << 2)
#define PTL_PT_ALLOC_DISABLED (1U << 3)
#define PTL_PT_ALLOC_OPTIONS_MASK ((1U << 4) - 1)

/* Options of memory descriptors. PTL_IOVEC serves list and match entries too. */

#define PTL_IOVEC (1U << 0)
/* An extension, for MDs, LEs and MEs: `start` points to a ptl_strided_t of `length` blocks. */
#define PTL_STRIDED (1U << 30)
#define PTL_MD_EVENT_SUCCESS_DISABLE (1U << 1)
#define PTL_MD_EVENT_SEND_DISABLE (1U << 2)
#define PTL_MD_EVENT_CT_SEND (1U << 3)
#define PTL_MD_EVENT_CT_REPLY (1U << 4)
#define PTL_MD_EVENT_CT_ACK (1U << 5)
#define PTL_MD_EVENT_CT_BYTES (1U << 6)
#define PTL_MD_UNORDERED (1U << 7)
#define PTL_MD_VOLATILE (1U << 8)
#define PTL_MD_UNRELIABLE (1U << 9)
#define PTL_MD_OPTIONS_MASK ((1U << 10) - 1)

/* Options of list entries */

#define PTL_LE_OP_PUT (1U << 1)
#define PTL_LE_OP_GET (1U << 2)
#define PTL_LE_USE_ONCE (1U << 3)
#define PTL_LE_ACK_DISABLE (1U << 4)
#define PTL_LE_UNEXPECTED_HDR_DISABLE (1U << 5)
#define PTL_LE_IS_ACCESSIBLE (1U << 6)
#define PTL_LE_EVENT_LINK_DISABLE (1U << 7)
#define PTL_LE_EVENT_COMM_DISABLE (1U << 8)
#define PTL_LE_EVENT_OVER_DISABLE (1U << 9)
#define PTL_LE_EVENT_UNLINK_DISABLE (1U << 10)
#define PTL_LE_EVENT_FLOWCTRL_DISABLE (1U << 11)
#define PTL_LE_EVENT_SUCCESS_DISABLE (1U << 12)
#define PTL_LE_EVENT_CT_COMM (1U << 13)
#define PTL_LE_EVENT_CT_OVERFLOW (1U << 14)
#define PTL_LE_EVENT_CT_BYTES (1U << 15)
#define PTL_LE_APPEND_OPTIONS_MASK ((1U << 16) - 1)

/* Options of match entries. Programs mix the two spellings, so the shared ones are equal. */

#define PTL_ME_OP_PUT PTL_LE_OP_PUT
#define PTL_ME_OP_GET PTL_LE_OP_GET
#define PTL_ME_USE_ONCE PTL_LE_USE_ONCE
#define PTL_ME_ACK_DISABLE PTL_LE_ACK_DISABLE
#define PTL_ME_UNEXPECTED_HDR_DISABLE PTL_LE_UNEXPECTED_HDR_DISABLE
#define PTL_ME_IS_ACCESSIBLE PTL_LE_IS_ACCESSIBLE
#define PTL_ME_EVENT_LINK_DISABLE PTL_LE_EVENT_LINK_DISABLE
#define PTL_ME_EVENT_COMM_DISABLE PTL_LE_EVENT_COMM_DISABLE
#define PTL_ME_EVENT_OVER_DISABLE PTL_LE_EVENT_OVER_DISABLE
#define PTL_ME_EVENT_UNLINK_DISABLE PTL_LE_EVENT_UNLINK_DISABLE
#define PTL_ME_EVENT_FLOWCTRL_DISABLE PTL_LE_EVENT_FLOWCTRL_DISABLE
#define PTL_ME_EVENT_SUCCESS_DISABLE PTL_LE_EVENT_SUCCESS_DISABLE
#define PTL_ME_EVENT_CT_COMM PTL_LE_EVENT_CT_COMM
#define PTL_ME_EVENT_CT_OVERFLOW PTL_LE_EVENT_CT_OVERFLOW
#define PTL_ME_EVENT_CT_BYTES PTL_LE_EVENT_CT_BYTES
#define PTL_ME_MANAGE_LOCAL (1U << 16)
#define PTL_ME_NO_TRUNCATE (1U << 17)
#define PTL_ME_MAY_ALIGN (1U << 18)
#define PTL_ME_LOCAL_INC_UH_RLENGTH (1U << 19)
#define PTL_ME_APPEND_OPTIONS_MASK ((1U << 20) - 1)

/* Structures */

typedef union {
  ptl_rank_t rank;
  struct {
    ptl_nid_t nid;
    ptl_pid_t pid;
  } phys;
} ptl_process_t;

typedef struct {
  void* iov_base;
  ptl_size_t iov_len;
} ptl_iovec_t;

/* An extension; see PTL_STRIDED. Block n is the `block` bytes at `base` + n * `stride`. */
typedef struct {
  void* base;
  ptl_size_t block;
  int64_t stride;
} ptl_strided_t;

typedef struct {
  void* start;
  ptl_size_t length;
  unsigned int options;
  ptl_handle_eq_t eq_handle;
  ptl_handle_ct_t ct_handle;
} ptl_md_t;

typedef struct {
  void* start;
  ptl_size_t length;
  ptl_handle_ct_t ct_handle;
  ptl_uid_t uid;
  unsigned int options;
} ptl_le_t;

typedef struct {
  void* start;
  ptl_size_t length;
  ptl_handle_ct_t ct_handle;
  ptl_uid_t uid;
  unsigned int options;
  ptl_process_t match_id;
  ptl_match_bits_t match_bits;
  ptl_match_bits_t ignore_bits;
  ptl_size_t min_free;
} ptl_me_t;

typedef struct {
  ptl_size_t success;
  ptl_size_t failure;
} ptl_ct_event_t;

typedef struct {
  int max_entries;
  int max_unexpected_headers;
  int max_mds;
  int max_cts;
  int max_eqs;
  int max_pt_index;
  int max_iovecs;
  int max_list_size;
  int max_triggered_ops;
  ptl_size_t max_msg_size;
  ptl_size_t max_atomic_size;
  ptl_size_t max_fetch_atomic_size;
  ptl_size_t max_waw_ordered_size;
  ptl_size_t max_war_ordered_size;
  ptl_size_t max_volatile_size;
  unsigned int features;
} ptl_ni_limits_t;

typedef struct {
  void* start;
  void* user_ptr;
  ptl_hdr_data_t hdr_data;
  ptl_match_bits_t match_bits;
  ptl_size_t rlength;
  ptl_size_t mlength;
  ptl_size_t remote_offset;
  ptl_process_t initiator;
  ptl_uid_t uid;
  ptl_pt_index_t pt_index;
  ptl_event_kind_t type;
  ptl_list_t ptl_list;
  ptl_ni_fail_t ni_fail_type;
  ptl_op_t atomic_operation;
  ptl_datatype_t atomic_type;
} ptl_event_t;

/* Start-up, interfaces and addresses */

int PtlInit(void);
void PtlFini(void);
void PtlAbort(void);

int PtlNIInit(ptl_interface_t iface, unsigned int options, ptl_pid_t pid,
              const ptl_ni_limits_t* desired, ptl_ni_limits_t* actual, ptl_handle_ni_t* ni);
int PtlNIFini(ptl_handle_ni_t ni);
int PtlNIStatus(ptl_handle_ni_t ni, ptl_sr_index_t index, ptl_sr_value_t* value);
int PtlNIHandle(ptl_handle_any_t handle, ptl_handle_ni_t* ni);
int PtlSetMap(ptl_handle_ni_t ni, ptl_size_t size, const ptl_process_t* map);
int PtlGetMap(ptl_handle_ni_t ni, ptl_size_t size, ptl_process_t* map, ptl_size_t* actual_size);
int PtlGetUid(ptl_handle_ni_t ni, ptl_uid_t* uid);
int PtlGetId(ptl_handle_ni_t ni, ptl_process_t* id);
int PtlGetPhysId(ptl_handle_ni_t ni, ptl_process_t* id);
int PtlHandleIsEqual(ptl_handle_any_t a, ptl_handle_any_t b);

/* Portal table entries, descriptors and lists */

int PtlPTAlloc(ptl_handle_ni_t ni, unsigned int options, ptl_handle_eq_t eq, ptl_pt_index_t wanted,
               ptl_pt_index_t* pt);
int PtlPTFree(ptl_handle_ni_t ni, ptl_pt_index_t pt);
int PtlPTDisable(ptl_handle_ni_t ni, ptl_pt_index_t pt);
int PtlPTEnable(ptl_handle_ni_t ni, ptl_pt_index_t pt);

int PtlMDBind(ptl_handle_ni_t ni, const ptl_md_t* md, ptl_handle_md_t* handle);
int PtlMDRelease(ptl_handle_md_t md);

int PtlLEAppend(ptl_handle_ni_t ni, ptl_pt_index_t pt, const ptl_le_t* le, ptl_list_t list,
                void* user_ptr, ptl_handle_le_t* handle);
int PtlLEUnlink(ptl_handle_le_t le);
int PtlLESearch(ptl_handle_ni_t ni, ptl_pt_index_t pt, const ptl_le_t* le, ptl_search_op_t op,
                void* user_ptr);

int PtlMEAppend(ptl_handle_ni_t ni, ptl_pt_index_t pt, const ptl_me_t* me, ptl_list_t list,
                void* user_ptr, ptl_handle_me_t* handle);
int PtlMEUnlink(ptl_handle_me_t me);
int PtlMESearch(ptl_handle_ni_t ni, ptl_pt_index_t pt, const ptl_me_t* me, ptl_search_op_t op,
                void* user_ptr);

/* Event queues and counters */

int PtlEQAlloc(ptl_handle_ni_t ni, ptl_size_t count, ptl_handle_eq_t* eq);
int PtlEQFree(ptl_handle_eq_t eq);
int PtlEQGet(ptl_handle_eq_t eq, ptl_event_t* event);
int PtlEQWait(ptl_handle_eq_t eq, ptl_event_t* event);
int PtlEQPoll(const ptl_handle_eq_t* eqs, unsigned int size, ptl_time_t timeout, ptl_event_t* event,
              unsigned int* which);

int PtlCTAlloc(ptl_handle_ni_t ni, ptl_handle_ct_t* ct);
int PtlCTFree(ptl_handle_ct_t ct);
int PtlCTCancelTriggered(ptl_handle_ct_t ct);
int PtlCTGet(ptl_handle_ct_t ct, ptl_ct_event_t* event);
int PtlCTWait(ptl_handle_ct_t ct, ptl_size_t test, ptl_ct_event_t* event);
int PtlCTPoll(const ptl_handle_ct_t* cts, const ptl_size_t* tests, unsigned int size,
              ptl_time_t timeout, ptl_ct_event_t* event, unsigned int* which);
int PtlCTSet(ptl_handle_ct_t ct, ptl_ct_event_t value);
int PtlCTInc(ptl_handle_ct_t ct, ptl_ct_event_t increment);

/* Data movement */

int PtlPut(ptl_handle_md_t md, ptl_size_t local_offset, ptl_size_t length, ptl_ack_req_t ack_req,
           ptl_process_t target, ptl_pt_index_t pt, ptl_match_bits_t match_bits,
           ptl_size_t remote_offset, void* user_ptr, ptl_hdr_data_t hdr_data);
int PtlGet(ptl_handle_md_t md, ptl_size_t local_offset, ptl_size_t length, ptl_process_t target,
           ptl_pt_index_t pt, ptl_match_bits_t match_bits, ptl_size_t remote_offset,
           void* user_ptr);
int PtlAtomic(ptl_handle_md_t md, ptl_size_t local_offset, ptl_size_t length, ptl_ack_req_t ack_req,
              ptl_process_t target, ptl_pt_index_t pt, ptl_match_bits_t match_bits,
              ptl_size_t remote_offset, void* user_ptr, ptl_hdr_data_t hdr_data, ptl_op_t op,
              ptl_datatype_t datatype);
int PtlFetchAtomic(ptl_handle_md_t get_md, ptl_size_t get_offset, ptl_handle_md_t put_md,
                   ptl_size_t put_offset, ptl_size_t length, ptl_process_t target,
                   ptl_pt_index_t pt, ptl_match_bits_t match_bits, ptl_size_t remote_offset,
                   void* user_ptr, ptl_hdr_data_t hdr_data, ptl_op_t op, ptl_datatype_t datatype);
int PtlSwap(ptl_handle_md_t get_md, ptl_size_t get_offset, ptl_handle_md_t put_md,
            ptl_size_t put_offset, ptl_size_t length, ptl_process_t target, ptl_pt_index_t pt,
            ptl_match_bits_t match_bits, ptl_size_t remote_offset, void* user_ptr,
            ptl_hdr_data_t hdr_data, const void* operand, ptl_op_t op, ptl_datatype_t datatype);
int PtlAtomicSync(void);

int PtlStartBundle(ptl_handle_ni_t ni);
int PtlEndBundle(ptl_handle_ni_t ni);

/* Triggered operations: each starts once `trigger` has counted `threshold` successes. */

int PtlTriggeredPut(ptl_handle_md_t md, ptl_size_t local_offset, ptl_size_t length,
                    ptl_ack_req_t ack_req, ptl_process_t target, ptl_pt_index_t pt,
                    ptl_match_bits_t match_bits, ptl_size_t remote_offset, void* user_ptr,
                    ptl_hdr_data_t hdr_data, ptl_handle_ct_t trigger, ptl_size_t threshold);
int PtlTriggeredGet(ptl_handle_md_t md, ptl_size_t local_offset, ptl_size_t length,
                    ptl_process_t target, ptl_pt_index_t pt, ptl_match_bits_t match_bits,
                    ptl_size_t remote_offset, void* user_ptr, ptl_handle_ct_t trigger,
                    ptl_size_t threshold);
int PtlTriggeredAtomic(ptl_handle_md_t md, ptl_size_t local_offset, ptl_size_t length,
                       ptl_ack_req_t ack_req, ptl_process_t target, ptl_pt_index_t pt,
                       ptl_match_bits_t match_bits, ptl_size_t remote_offset, void* user_ptr,
                       ptl_hdr_data_t hdr_data, ptl_op_t op, ptl_datatype_t datatype,
                       ptl_handle_ct_t trigger, ptl_size_t threshold);
int PtlTriggeredFetchAtomic(ptl_handle_md_t get_md, ptl_size_t get_offset, ptl_handle_md_t put_md,
                            ptl_size_t put_offset, ptl_size_t length, ptl_process_t target,
                            ptl_pt_index_t pt, ptl_match_bits_t match_bits,
                            ptl_size_t remote_offset, void* user_ptr, ptl_hdr_data_t hdr_data,
                            ptl_op_t op, ptl_datatype_t datatype, ptl_handle_ct_t trigger,
                            ptl_size_t threshold);
int PtlTriggeredSwap(ptl_handle_md_t get_md, ptl_size_t get_offset, ptl_handle_md_t put_md,
                     ptl_size_t put_offset, ptl_size_t length, ptl_process_t target,
                     ptl_pt_index_t pt, ptl_match_bits_t match_bits, ptl_size_t remote_offset,
                     void* user_ptr, ptl_hdr_data_t hdr_data, const void* operand, ptl_op_t op,
                     ptl_datatype_t datatype, ptl_handle_ct_t trigger, ptl_size_t threshold);
int PtlTriggeredCTInc(ptl_handle_ct_t ct, ptl_ct_event_t increment, ptl_handle_ct_t trigger,
                      ptl_size_t threshold);
int PtlTriggeredCTSet(ptl_handle_ct_t ct, ptl_ct_event_t value, ptl_handle_ct_t trigger,
                      ptl_size_t threshold);

/* NOLINTEND(modernize-*, readability-identifier-naming) */

#ifdef __cplusplus
}
#endif

#endif /* PORTALS4_H */
