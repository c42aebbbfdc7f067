//===- Interruption.cpp - Cleaning up after Ctrl-C ------------------------===//
//
// LLVM's own handler removes single files whose names it was told, but a
// compiler chooses the names of what it writes.
//
//===----------------------------------------------------------------------===//

#include "toolchain/Interruption.h"

#include <atomic>
#include <sys/eventfd.h>
#include <unistd.h>

using namespace froe;

static std::atomic<int> Pending = 0, Event = -1;

static void noteSignal(int Signal) {
  Pending = Signal;
  eventfd_write(Event, 1);
}

DeferredInterruption::DeferredInterruption() {
  Event = eventfd(0, EFD_CLOEXEC);
  struct sigaction Note = {};
  Note.sa_handler = noteSignal;
  Note.sa_flags = SA_RESTART;
  for (int Signal : {SIGINT, SIGTERM, SIGHUP, SIGPIPE}) {
    sigaction(Signal, nullptr, &Earlier[Signal]);
    // As under nohup.
    if (Earlier[Signal].sa_handler != SIG_IGN)
      sigaction(Signal, &Note, nullptr);
  }
}

DeferredInterruption::~DeferredInterruption() {
  for (const auto &[Signal, Action] : Earlier)
    sigaction(Signal, &Action, nullptr);
  close(Event.exchange(-1));
  if (int Signal = Pending) {
    std::signal(Signal, SIG_DFL);
    std::raise(Signal);
  }
}

int DeferredInterruption::pending() { return Pending; }

int DeferredInterruption::descriptor() { return Event; }
