"""A real process without the wait for imports: it is forked from one that has made them."""

import multiprocessing
import os
import runpy
import sys

CAN_FORK = "forkserver" in multiprocessing.get_all_start_methods()


class Forked:
    """As much of `Popen` as `Bot` uses, for `python -m MODULE ARGUMENTS`."""

    def __init__(self, module, arguments, folder, environment, log):
        context = multiprocessing.get_context("forkserver")
        context.set_forkserver_preload(["testkit.standin.preloaded"])
        details = module, arguments, folder, environment, log
        self._process = context.Process(target=_run, args=details)
        self._process.start()
        self.pid = self._process.pid

    @property
    def returncode(self):
        return self._process.exitcode

    def poll(self):
        return self.returncode

    def send_signal(self, signal):
        os.kill(self.pid, signal)

    def kill(self):
        self._process.kill()


def _run(module, arguments, folder, environment, log):
    os.chdir(folder)
    os.environ.clear()
    os.environ.update(environment)
    with log.open("ab") as output:
        for stream in (sys.stdout, sys.stderr):
            os.dup2(output.fileno(), stream.fileno())
            stream.reconfigure(encoding="utf-8")
    sys.argv[1:] = arguments
    runpy.run_module(module, run_name="__main__", alter_sys=True)
