class PTest {}
