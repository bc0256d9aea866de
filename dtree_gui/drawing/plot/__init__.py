"""The rows over two columns, with what the tree makes of that plane."""
