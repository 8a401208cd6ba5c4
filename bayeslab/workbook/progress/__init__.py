"""How far a reader has come, over all her sittings."""
