//===- Perf.cpp - Reading what perf has recorded --------------------------===//
//
// `perf script` prints the mappings and the samples:
//
//     PERF_RECORD_MMAP2 7/7: [0x55f2fa118000(0x1000) @ 0x1000 ...]: r-xp /photo
//         250000 cpu-clock:u:      55f2fa118314 blur (/photo)
//
// LLVM then finds each address's inlined frames. perf could, but through
// addr2line, which takes minutes on a large program.
//
//===----------------------------------------------------------------------===//

#include "Perf.h"
#include "Support/Compat.h"
#include "toolchain/Process.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/DebugInfo/Symbolize/Symbolize.h"
#include "llvm/Object/BuildID.h"
#include "llvm/Object/ELFObjectFile.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/WithColor.h"

using namespace llvm;
using namespace froe;
using report::Sample;

namespace {
struct Mapping {
  uint64_t Start = 0, Size = 0, Offset = 0;
};

/// What was recorded in one program or library.
struct Image {
  std::vector<Mapping> Mappings;
  /// By the offset in the file, where that is known, and the function.
  std::map<std::pair<std::optional<uint64_t>, StringRef>, double> Weights;
};
} // namespace

bool froe::isPerfData(StringRef Contents) {
  return Contents.starts_with("PERFILE2");
}

static Expected<std::string> askPerf(StringRef Path, CommandLine Command) {
  std::optional<std::string> Perf = findProgram("perf");
  if (!Perf)
    return createFileError(
        Path,
        createStringError("reading it takes perf, which is not installed"));
  Command.insert(Command.begin(), *Perf);
  append_values(Command, "--force", "--input=" + Path.str());
  Expected<Outcome> Result = capture(Command);
  if (!Result)
    return Result.takeError();
  if (!Result->Succeeded)
    return createFileError(
        Path,
        createStringError("perf cannot read it: " +
                          StringRef(Result->Output).trim().take_back(400)));
  return std::move(Result->Output);
}

static void readMapping(StringRef Line, std::map<StringRef, Image> &Images) {
  auto [Numbers, Rest] = Line.split(": [").second.split("]: ");
  Mapping New;
  if (!Numbers.consumeInteger(0, New.Start) && Numbers.consume_front("(") &&
      !Numbers.consumeInteger(0, New.Size) && Numbers.consume_front(") @ ") &&
      !Numbers.consumeInteger(0, New.Offset))
    Images[Rest.split(' ').second].Mappings.push_back(New);
}

static std::map<StringRef, Image> readScript(StringRef Script) {
  std::map<StringRef, Image> Images;
  StringRef FirstEvent;
  for (StringRef Line : split(Script, '\n')) {
    if (Line.starts_with("PERF_RECORD_MMAP")) {
      readMapping(Line, Images);
      continue;
    }
    uint64_t Period = 0, Address = 0;
    Line = Line.trim();
    if (Line.consumeInteger(10, Period))
      continue;
    auto [Event, Rest] = getToken(Line);
    Rest = Rest.ltrim();
    if (Rest.consumeInteger(16, Address) || !Rest.consume_back(")"))
      continue;
    // A processor with two kinds of core has `cpu_core/cycles/` and another.
    if (Event.starts_with("cpu_"))
      Event = Event.split('/').second;
    if (FirstEvent.empty())
      FirstEvent = Event;
    if (Event != FirstEvent)
      continue;
    auto [Symbol, Path] = Rest.ltrim().split(" (");
    Image &In = Images[Path];
    std::optional<uint64_t> Offset;
    for (const Mapping &M : reverse(In.Mappings))
      if (Address - M.Start < M.Size) {
        Offset = Address - M.Start + M.Offset;
        break;
      }
    In.Weights[{Offset, Symbol}] += Period;
  }
  return Images;
}

/// Whether \p Object is still the file that was sampled.
static bool isAsRecorded(const object::ObjectFile &Object, StringRef Profile,
                         StringRef BuildIds) {
  for (StringRef Line : split(BuildIds, '\n'))
    if (auto [Id, Path] = getToken(Line);
        Path.trim() == Object.getFileName() && all_of(Id, isHexDigit)) {
      // perf pads a short one with zeros.
      std::string Own = toHex(object::getBuildID(&Object), /*LowerCase=*/true);
      return !Own.empty() && Id.starts_with(Own);
    }
  sys::fs::file_status Built, Recorded;
  return !sys::fs::status(Object.getFileName(), Built) &&
         !sys::fs::status(Profile, Recorded) &&
         Built.getLastModificationTime() <= Recorded.getLastModificationTime();
}

static std::optional<object::SectionedAddress>
addressOf(const object::ELFObjectFileBase &Object, uint64_t Offset) {
  for (object::ELFSectionRef Section : Object.sections())
    if (Section.isText() && Offset - Section.getOffset() < Section.getSize())
      return {{Section.getAddress() + Offset - Section.getOffset(),
               Section.getIndex()}};
  return std::nullopt;
}

static void addFrames(Sample &S, const DIInliningInfo &Stack) {
  for (unsigned Depth = 0; Depth < Stack.getNumberOfFrames(); ++Depth)
    if (const DILineInfo &Own = Stack.getFrame(Depth);
        Own.FileName != DILineInfo::BadString)
      S.Frames.push_back(
          {{Own.FileName, Own.Line, Own.Column}, Own.FunctionName});
}

static void addSamples(StringRef Path, const Image &In,
                       const object::ELFObjectFileBase *Object,
                       std::vector<Sample> &Samples) {
  symbolize::LLVMSymbolizer::Options Wanted;
  skipLineZero(Wanted);
  Wanted.Demangle = false;
  symbolize::LLVMSymbolizer Symbolizer(Wanted);
  for (const auto &[Key, Weight] : In.Weights) {
    auto [Offset, Symbol] = Key;
    Sample &S = Samples.emplace_back(Sample{Weight, Symbol.str(), Path.str()});
    if (auto Address =
            Object && Offset ? addressOf(*Object, *Offset) : std::nullopt)
      if (auto Stack = expectedToOptional(
              Symbolizer.symbolizeInlinedCode(Path.str(), *Address)))
        addFrames(S, *Stack);
    S.LacksLines = S.Frames.empty();
  }
}

Expected<std::vector<Sample>> froe::readPerfData(StringRef Path,
                                                 PerfDetail Wanted) {
  std::string Script, BuildIds;
  if (Error E = askPerf(Path, {"script", "--hide-call-graph", "--no-demangle",
                               "--show-mmap-events",
                               "--fields=period,event,ip,sym,dso"})
                    .moveInto(Script))
    return E;
  if (Wanted == PerfDetail::Lines)
    if (Error E = askPerf(Path, {"buildid-list"}).moveInto(BuildIds))
      return E;

  std::vector<Sample> Samples;
  for (const auto &[File, In] : readScript(Script)) {
    std::optional<object::OwningBinary<object::ObjectFile>> Opened;
    if (Wanted == PerfDetail::Lines && !In.Weights.empty())
      Opened = expectedToOptional(object::ObjectFile::createObjectFile(File));
    auto *Object = dyn_cast_if_present<object::ELFObjectFileBase>(
        Opened ? Opened->getBinary() : nullptr);
    if (Object && !isAsRecorded(*Object, Path, BuildIds)) {
      WithColor::warning(errs(), "froe")
          << File << " has changed since " << Path
          << " was recorded, so its lines are not used; record it again\n";
      Object = nullptr;
    }
    addSamples(File, In, Object, Samples);
  }
  if (Samples.empty())
    return createFileError(
        Path, createStringError("it has no samples; record a longer run"));
  return Samples;
}
