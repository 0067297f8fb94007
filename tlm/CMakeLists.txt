star_publish(. star)
star_publish(nic/portals4.h portals4.h)
star_generate_constants(${PROJECT_SOURCE_DIR}/rtl/star_pkg.sv ${STAR_INCLUDE_DIR}/star_constants.h)

add_library(star_model STATIC
  support/random.cpp
  message/message.cpp
  message/secded.cpp
  channel/fiber.cpp
  channel/link_recovery.cpp
  channel/link_word.cpp
  channel/links.cpp
  router/routing_table.cpp
  router/switch_bank.cpp
  fabric/fabric.cpp
  fabric/fabric_config.cpp
  fabric/fabric_module.cpp
  fabric/node_ports.cpp
  fabric/packet_endpoint.cpp
  fabric/packet_port.cpp
  fabric/port_map.cpp
  fabric/topology.cpp
  nic/command_queue.cpp
  nic/counters.cpp
  nic/host_link.cpp
  nic/initiator.cpp
  nic/lme.cpp
  nic/lme_match.cpp
  nic/logical_ni.cpp
  nic/nic.cpp
  nic/nic_config.cpp
  nic/nic_module.cpp
  nic/rx_dma.cpp
  nic/target.cpp
  nic/target_events.cpp
  nic/tx_dma.cpp
  nic/wire.cpp
  trace/link_tracer.cpp
  trace/switch_tracer.cpp
  trace/waveform.cpp)
add_library(star::model ALIAS star_model)
target_include_directories(star_model PUBLIC ${STAR_INCLUDE_DIR})
target_include_directories(star_model SYSTEM PUBLIC ${PCG_INCLUDE_DIR})
target_compile_features(star_model PUBLIC cxx_std_17)
# TLM's convenience sockets spawn processes.
target_compile_definitions(star_model PUBLIC SC_INCLUDE_DYNAMIC_PROCESSES)
target_link_libraries(star_model
  PUBLIC PkgConfig::SystemC fmt::fmt
  PRIVATE Boost::headers ZLIB::ZLIB star_warnings)
