#include "palkiln/base/json.h"

#include <cmath>

#include <nlohmann/json.hpp>

#include "palkiln/values.h"

namespace palkiln {
namespace {

using Document = nlohmann::ordered_json;

// Far more than any file of ours has, and far less than would overflow the stack.
constexpr int kMaxDepth = 64;

struct ToDocument {
  Document operator()(const Json::Array& items) const {
    Document array = Document::array();
    for (const Json& item : items) array.push_back(std::visit(*this, item.value()));
    return array;
  }

  Document operator()(const Json::Object& members) const {
    Document::object_t object;
    // Unlike emplace, this does not search the earlier members, of which an atlas has thousands.
    for (const auto& [key, member] : members)
      object.emplace_back(key, std::visit(*this, member.value()));
    return object;
  }

  Document operator()(const auto& scalar) const { return scalar; }
};

Json from_document(const nlohmann::json& document, int depth) {
  if (depth > kMaxDepth) throw Error("the JSON is nested more than {} deep", kMaxDepth);
  if (document.is_boolean()) return document.get<bool>();
  if (document.is_number_integer()) return document.get<std::int64_t>();
  if (document.is_number()) return document.get<double>();
  if (document.is_string()) return document.get<std::string>();
  if (document.is_array()) {
    Json::Array items;
    for (const auto& item : document) items.push_back(from_document(item, depth + 1));
    return items;
  }
  if (document.is_object()) {
    Json::Object members;
    for (const auto& member : document.items()) {
      members.emplace_back(member.key(), from_document(member.value(), depth + 1));
    }
    return members;
  }
  return {};
}

template <class T>
const T& expect(const Json& json, std::string_view kind) {
  if (const T* value = std::get_if<T>(&json.value())) return *value;
  throw Error("expected {}, found {:.40}", kind, json.dump());
}

}  // namespace

Json::Json() = default;
Json::Json(bool value) : value_(value) {}
Json::Json(double value) : value_(value) {}
Json::Json(const char* text) : value_(std::string(text)) {}
Json::Json(std::string_view text) : value_(std::string(text)) {}
Json::Json(std::string text) : value_(std::move(text)) {}
Json::Json(Array items) : value_(std::move(items)) {}
Json::Json(Object members) : value_(std::move(members)) {}
Json::Json(const Json& other) = default;
Json::Json(Json&& other) noexcept = default;
Json& Json::operator=(const Json& other) = default;
Json& Json::operator=(Json&& other) noexcept = default;
Json::~Json() = default;

Json Json::rounded(double value, int places) {
  double scale = 1;
  for (int i = 0; i < places; ++i) scale *= 10;
  return std::round(value * scale) / scale;
}

Json Json::parse(std::string_view text) {
  try {
    return from_document(nlohmann::json::parse(text), 0);
  } catch (const nlohmann::json::exception& error) {
    const std::string_view message = error.what();  // "[json.exception.NAME] cause"
    throw Error("not valid JSON: {}", message.substr(message.find(' ') + 1));
  }
}

std::string Json::dump(int indent) const {
  return std::visit(ToDocument{}, value_)
      .dump(indent, ' ', false, Document::error_handler_t::replace);
}

bool Json::boolean() const { return expect<bool>(*this, "true or false"); }
const std::string& Json::text() const { return expect<std::string>(*this, "a string"); }
const Json::Array& Json::array() const { return expect<Array>(*this, "a list"); }
const Json::Object& Json::object() const { return expect<Object>(*this, "an object"); }

int Json::integer() const {
  const auto value = expect<std::int64_t>(*this, "a whole number");
  if (!std::in_range<int>(value)) throw Error("the number {} is too large", value);
  return static_cast<int>(value);
}

double Json::number() const {
  const auto* whole = std::get_if<std::int64_t>(&value_);
  return whole != nullptr ? static_cast<double>(*whole) : expect<double>(*this, "a number");
}

const Json& Json::operator[](std::string_view key) const {
  static const Json kNull;
  for (const auto& [name, member] : object()) {
    if (name == key) return member;
  }
  return kNull;
}

std::string as_valid_utf8(std::string_view text) { return Json::parse(Json(text).dump()).text(); }

}  // namespace palkiln
