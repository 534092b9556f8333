"""Cases, metrics, baselines and benchmarks."""
