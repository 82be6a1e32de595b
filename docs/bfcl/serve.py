"""Usage: serve.py MODEL.gguf TEMPLATE.jinja PORT. It needs `pip install xllamacpp`."""
import sys, threading, xllamacpp as xlc
p = xlc.CommonParams()
p.model.path, p.chat_template = sys.argv[1], open(sys.argv[2]).read()
p.port, p.n_ctx, p.n_parallel, p.n_predict, p.sampling.temp = int(sys.argv[3]), 8192, 4, 200, 0
p.cpuparams.n_threads = p.cpuparams_batch.n_threads = 1
server = xlc.Server(p)
threading.Event().wait()
