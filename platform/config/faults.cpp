#include "platform/config/faults.h"

#include <algorithm>
#include <map>
#include <set>
#include <string>

#include <boost/algorithm/string/case_conv.hpp>
#include <fmt/format.h>

namespace star {
namespace {

/// The links that leave each instance, by the names of both ends.
using Neighbours = std::map<std::string, std::map<std::string, Direction>>;

class FaultFields {
 public:
  explicit FaultFields(const Value& fault) : fault_(fault), fields_(fault.members()) {}

  const Value* find(std::string_view name) const {
    const auto found = std::find_if(fields_.begin(), fields_.end(),
                                    [&](const Value& field) { return field.name() == name; });
    return found == fields_.end() ? nullptr : &*found;
  }

  const Value& need(std::string_view name) const {
    const Value* field = find(name);
    if (field == nullptr) fault_.fail(fmt::format("expected the key '{}'", name));
    return *field;
  }

  void allow_only(const Names& known) const {
    for (const Value& field : fields_) {
      if (std::count(known.begin(), known.end(), field.name()) == 0) {
        field.reject_key(field.name(), known);
      }
    }
  }

 private:
  const Value& fault_;
  std::vector<Value> fields_;
};

Direction read_direction(const Value& from, const Value& to, const Topology& topology,
                         const Neighbours& neighbours) {
  std::string instances = fmt::format("node0 to node{}", topology.nodes - 1);
  if (!topology.routers.empty()) {
    instances += fmt::format(", or router0 to router{}", topology.routers.size() - 1);
  }
  const auto sender = neighbours.find(boost::to_lower_copy(from.text(instances)));
  if (sender == neighbours.end()) from.reject(instances);

  Names linked;
  for (const auto& [name, direction] : sender->second) {
    if (to.is(name)) return direction;
    linked.push_back(name);
  }
  to.reject(fmt::format("what {} has a link to ({})", sender->first, fmt::join(linked, " or ")));
}

unsigned read_channel(const Value* channel, const LinkConfig& link) {
  if (channel == nullptr) return 0;
  if (channel->is("task")) return link.task_channel();
  if (channel->is("request")) return link.request_channel();
  if (channel->is("spare") || channel->is("control_spare")) {
    channel->fail("spare channels are not built yet; expected a data channel, task or request");
  }
  return channel->integer(0, link.data_channels - 1, "task or request");
}

Message read_bits(const Value& list) {
  Message errors;
  std::set<unsigned> seen;
  for (const Value& item : list.items()) {
    const unsigned bit = item.integer(0, kMessageBits - 1);
    if (!seen.insert(bit).second) item.reject("each bit once");
    errors.flip(bit);
  }
  if (seen.empty()) list.fail("expected at least one bit, as in [0, 1]");
  return errors;
}

}  // namespace

std::vector<Flip> read_faults(const Value& faults, const FabricConfig& fabric) {
  const std::vector<Value> items = faults.items();
  if (items.empty()) return {};
  Neighbours neighbours;
  for (const Direction& direction : fabric.topology.directions) {
    neighbours[direction.from.name()].emplace(direction.to.name(), direction);
  }
  std::vector<Flip> flips;
  for (const Value& fault : items) {
    const FaultFields fields(fault);
    if (const Value* kind = fields.find("kind"); kind && (kind->is("degrade") || kind->is("cut"))) {
      kind->fail("degrade and cut are not built yet; expected flip");
    }
    fields.allow_only({"at", "from", "to", "channel", "kind", "bits"});
    fields.need("kind").choice({"flip"});
    flips.push_back(
        {fields.need("at").time(0, kLatestTime) / kClockPeriod,
         read_direction(fields.need("from"), fields.need("to"), fabric.topology, neighbours),
         read_channel(fields.find("channel"), fabric.link), read_bits(fields.need("bits"))});
  }
  return flips;
}

}  // namespace star
