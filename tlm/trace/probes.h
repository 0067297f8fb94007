#pragma once

#include <vector>

#include "star/fabric/fabric.h"

namespace star {

/// Lets several probes watch one fabric, for as long as it lives.
class Probes : private LinkProbe, private SwitchProbe {
 public:
  explicit Probes(Fabric& fabric) : fabric_(fabric) {}
  Probes(const Probes&) = delete;
  Probes& operator=(const Probes&) = delete;
  ~Probes() override {
    if (!links_.empty()) fabric_.set_probes(nullptr, nullptr);
  }

  Fabric& fabric() const { return fabric_; }

  /// Both must outlive the run.
  void add(LinkProbe& links, SwitchProbe& switches) {
    links_.push_back(&links);
    switches_.push_back(&switches);
    fabric_.set_probes(this, this);
  }

 private:
  void offered(PortId port, const Packet& packet, Cycle now) override {
    for (LinkProbe* probe : links_) probe->offered(port, packet, now);
  }
  void logged(PortId port, const Package& package, std::uint32_t sequence, Cycle now) override {
    for (LinkProbe* probe : links_) probe->logged(port, package, sequence, now);
  }
  void transmitted(const Transmission& sent, Cycle now) override {
    for (LinkProbe* probe : links_) probe->transmitted(sent, now);
  }
  void word_sent(PortId port, const LinkWord& word, bool hit, Cycle now) override {
    for (LinkProbe* probe : links_) probe->word_sent(port, word, hit, now);
  }
  void checked(PortId physical, const DecodedMessage& message, Cycle now) override {
    for (LinkProbe* probe : links_) probe->checked(physical, message, now);
  }
  void released(PortId port, const Package& package, bool accepted, Cycle now) override {
    for (LinkProbe* probe : links_) probe->released(port, package, accepted, now);
  }
  void credit_heard(PortId port, const CreditReport& credit, Cycle now) override {
    for (LinkProbe* probe : links_) probe->credit_heard(port, credit, now);
  }
  void report_wanted(PortId port, Cycle now) override {
    for (LinkProbe* probe : links_) probe->report_wanted(port, now);
  }
  void report_heard(PortId port, const LinkMessage& report, Cycle now) override {
    for (LinkProbe* probe : links_) probe->report_heard(port, report, now);
  }
  void stepped(const Recovery& step, Cycle now) override {
    for (LinkProbe* probe : links_) probe->stepped(step, now);
  }
  void changed(PortId port, const ChannelCore& core, Cycle now) override {
    for (LinkProbe* probe : links_) probe->changed(port, core, now);
  }

  void routed(PortId input, const Package& package, unsigned route, Cycle now) override {
    for (SwitchProbe* probe : switches_) probe->routed(input, package, route, now);
  }
  void steered(PortId input, unsigned route, Cycle now) override {
    for (SwitchProbe* probe : switches_) probe->steered(input, route, now);
  }
  void queue_changed(PortId input, unsigned vc, unsigned size, Cycle now) override {
    for (SwitchProbe* probe : switches_) probe->queue_changed(input, vc, size, now);
  }
  void granted(PortId input, PortId output, const Package& package, Cycle now) override {
    for (SwitchProbe* probe : switches_) probe->granted(input, output, package, now);
  }
  void defended(PortId input, Defence defence, Cycle now) override {
    for (SwitchProbe* probe : switches_) probe->defended(input, defence, now);
  }

  Fabric& fabric_;
  std::vector<LinkProbe*> links_;
  std::vector<SwitchProbe*> switches_;
};

}  // namespace star
