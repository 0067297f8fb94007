#include <cstdlib>

#include <gtest/gtest.h>
#include <systemc>

// SystemC elaborates once, so CTest runs each case in a process of its own.
int sc_main(int argc, char** argv) {
  sc_core::sc_report_handler::set_actions(sc_core::SC_WARNING, sc_core::SC_THROW);
  testing::InitGoogleTest(&argc, argv);
  return RUN_ALL_TESTS();
}

int main(int argc, char** argv) {
  setenv("SYSTEMC_DISABLE_COPYRIGHT_MESSAGE", "1", 1);
  setenv("RC_PARAMS", "seed=1", 0);  // RapidCheck prints it with a failure; set it to try another.
  return sc_core::sc_elab_and_sim(argc, argv);
}
