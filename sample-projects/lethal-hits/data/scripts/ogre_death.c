// The boss has two phases. The first lethal hit only starts the second.
void main()
{
    void self = getlocalvar("self");

    if (isempty(getlocalvar("phase")))
    {
        setlocalvar("phase", 2);
        changeentityproperty(self, "health", 10);
        log("The ogre gets its second wind.\n");
    }
}
