"""Text measuring, layout and one matplotlib painter for screen and export."""
