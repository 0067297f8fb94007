/* A client for the PMI-1 process manager interface, which `starvp run` serves. Link with -lpmi.
 * A program may just as well bring its own client. PMI takes no simulated time. */
#ifndef PMI_H
#define PMI_H

#ifdef __cplusplus
extern "C" {
#endif

/* NOLINTBEGIN(modernize-*, readability-identifier-naming): this is C, with standard names. */

#define PMI_SUCCESS 0
#define PMI_FAIL (-1)
#define PMI_ERR_INIT 1
#define PMI_ERR_INVALID_ARG 3
#define PMI_ERR_INVALID_KEY 4
#define PMI_ERR_INVALID_VAL 6
#define PMI_ERR_INVALID_LENGTH 8

typedef int PMI_BOOL;
#define PMI_TRUE 1
#define PMI_FALSE 0

int PMI_Init(int* spawned);
int PMI_Initialized(PMI_BOOL* initialized);
int PMI_Finalize(void);
int PMI_Abort(int exit_code, const char* message);

int PMI_Get_rank(int* rank);
int PMI_Get_size(int* size);
int PMI_Get_universe_size(int* size);
int PMI_Get_appnum(int* appnum);
int PMI_Get_clique_size(int* size);
int PMI_Get_clique_ranks(int* ranks, int length);

int PMI_Barrier(void);

int PMI_KVS_Get_my_name(char* name, int length);
int PMI_KVS_Get_name_length_max(int* length);
int PMI_KVS_Get_key_length_max(int* length);
int PMI_KVS_Get_value_length_max(int* length);
int PMI_KVS_Put(const char* name, const char* key, const char* value);
int PMI_KVS_Commit(const char* name);
int PMI_KVS_Get(const char* name, const char* key, char* value, int length);

/* NOLINTEND(modernize-*, readability-identifier-naming) */

#ifdef __cplusplus
}
#endif

#endif /* PMI_H */
