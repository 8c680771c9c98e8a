// Meant to count seconds.
void main()
{
    if (isempty(getlocalvar("seconds")))
    {
        setlocalvar("seconds", 0);
    }
    setlocalvar("seconds", getlocalvar("seconds") + 1);
}
