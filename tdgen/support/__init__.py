"""What every stage needs: diagnostics, the cache, the disk and grammars."""
