"""The views under the matrix. Each is imported and built when it is first opened."""
