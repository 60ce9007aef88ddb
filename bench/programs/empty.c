/* What starting any C program costs: the reference for the time that one case takes. */
int main(void) {
    return 0;
}
