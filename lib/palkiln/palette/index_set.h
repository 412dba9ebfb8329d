#pragma once

#include <bitset>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace palkiln {

/// A set of palette indices.
class IndexSet {
 public:
  /// `first` to `last`, both included, as far as they are indices; empty if `last` is the smaller.
  static IndexSet range(int first, int last);
  static IndexSet all() { return range(0, 255); }

  /// Reads "7,224-255", or "none". Throws UsageError.
  static IndexSet parse(std::string_view text);

  bool contains(std::uint8_t index) const { return bits_[index]; }
  bool empty() const { return bits_.none(); }
  std::size_t size() const { return bits_.count(); }
  void insert(std::uint8_t index) { bits_[index] = true; }
  void erase(std::uint8_t index) { bits_[index] = false; }

  /// The members, in ascending order.
  std::vector<std::uint8_t> indices() const;

  /// The set as text, in the form that `parse` reads.
  std::string to_string() const;

  friend IndexSet operator|(IndexSet a, const IndexSet& b) { return a.bits_ |= b.bits_, a; }
  friend IndexSet operator&(IndexSet a, const IndexSet& b) { return a.bits_ &= b.bits_, a; }
  friend IndexSet operator-(IndexSet a, const IndexSet& b) { return a.bits_ &= ~b.bits_, a; }
  bool operator==(const IndexSet&) const = default;

 private:
  std::bitset<256> bits_;
};

/// Reads "7,224-255" as one set for each part; "7+224-255" is one part. Throws UsageError.
std::vector<IndexSet> parse_ranges(std::string_view text);

}  // namespace palkiln
