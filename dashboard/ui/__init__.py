"""What every page uses: markup, the charts' style, navigation and filters."""
