"""Tables, trees and how one is learnt from the other. No files, no pictures, no Qt."""
