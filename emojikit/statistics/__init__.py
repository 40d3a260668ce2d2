"""The statistics that SciPy lacks, such as resampling by author."""
