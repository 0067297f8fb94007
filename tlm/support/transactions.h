#pragma once

#include <cstddef>
#include <cstdint>

#include <tlm>

namespace star {

/// Sets every attribute of a payload, for a read or write of consecutive bytes.
inline void set_transfer(tlm::tlm_generic_payload& payload, tlm::tlm_command command,
                         std::uint64_t address, void* data, std::size_t length) {
  payload.set_command(command);
  payload.set_address(address);
  payload.set_data_ptr(static_cast<unsigned char*>(data));
  payload.set_data_length(length);
  payload.set_streaming_width(length);
  payload.set_byte_enable_ptr(nullptr);
  payload.set_dmi_allowed(false);
  payload.set_response_status(tlm::TLM_INCOMPLETE_RESPONSE);
}

/// The response of a target that supports neither byte enables nor streaming.
inline tlm::tlm_response_status check_plain_transfer(const tlm::tlm_generic_payload& payload) {
  if (payload.get_byte_enable_ptr() != nullptr) return tlm::TLM_BYTE_ENABLE_ERROR_RESPONSE;
  if (payload.get_streaming_width() < payload.get_data_length()) {
    return tlm::TLM_BURST_ERROR_RESPONSE;
  }
  return tlm::TLM_OK_RESPONSE;
}

}  // namespace star
