"""What every other folder needs: errors, limits, the operator's settings and translations."""
