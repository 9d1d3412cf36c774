"""The natives of the `omp` dialect."""
