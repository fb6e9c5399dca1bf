"""`pca-lab serve` under another system's limits. The benchmarks use it too."""

from tests.browser.harness import free_port, running


def open_files(soft, hard):
    return f"import resource; resource.setrlimit(resource.RLIMIT_NOFILE, ({soft}, {hard}))"


def serving_after(rule, store):
    """The server, in a program that first runs the Python of `rule`."""
    port = free_port()
    program = f"{rule}\nfrom components.cli import main\nmain(['serve', '--no-browser', '--port', '{port}'])"
    return running(["-c", program], port, PCA_LAB_STORE=str(store))
