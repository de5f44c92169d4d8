"""What surrounds every page: navigation, the sidebar, Share and Export."""
