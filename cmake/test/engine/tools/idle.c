/* Links ail, and never uses it. */
int main(void) { return 0; }
