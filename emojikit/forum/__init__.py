"""Course forums: who needs help, with what, and who still waits for an answer."""
