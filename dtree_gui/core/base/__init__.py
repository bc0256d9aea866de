"""What every layer needs: errors, progress, threads, words and array helpers."""
